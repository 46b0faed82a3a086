// A file system as the cases see it: one folder of files, with short names.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/bytes.hpp"
#include "core/function_ref.hpp"
#include "core/owned.hpp"
#include "core/result.hpp"
#include "core/text.hpp"

namespace espbench::storage {

// Destroying it closes it, which reports nothing, so flush what matters first.
class File : public Interface {
public:
    // Each does all or fails. A write past the end leaves a gap of any content.
    virtual Status read(std::uint32_t offset, MutableBytes out) = 0;
    virtual Status write(std::uint32_t offset, Bytes data) = 0;
    // Returns when a loss of power would lose nothing that was written.
    virtual Status flush() = 0;
    [[nodiscard]] virtual std::uint32_t size() const = 0;
    // What stands between a read and the medium, in words.
    [[nodiscard]] virtual const char* cache() const = 0;
};

enum class Access : std::uint8_t {
    create,  // The file must not exist yet. It can be read too.
    read,
    update,
};

// Its files must be closed before it is destroyed.
class Volume : public Interface {
public:
    // A file that has just been opened has nothing cached. `block` is the size of the reads to
    // come, whose offsets are multiples of it and whose buffers are aligned to kBufferAlignment.
    virtual Result<Owned<File>> open(const char* name, Access access, std::uint32_t block) = 0;
    virtual Status remove(const char* name) = 0;
    // Shows each file's name, in either letter case.
    virtual Status list(FunctionRef<void(std::string_view)> visit) = 0;
    // The library and its version, or the kind of file system.
    [[nodiscard]] virtual const char* name() const = 0;
    // What stands between a listing and the medium, in words.
    [[nodiscard]] virtual const char* cache() const = 0;
};

// What Linux asks of a read that passes its cache by. A chip's DMA asks for less.
inline constexpr std::size_t kBufferAlignment = sizeof(void*) == 8 ? 4096 : 128;

// The only names that the cases give to files, and so the only ones that are ever swept away.
inline constexpr unsigned kMostFiles = 100;
inline Text<12> file_name(unsigned number) {
    return Text<12>("ebench", number / 10, number % 10, ".tmp");
}
// kMostFiles if it is none of them.
inline unsigned number_of(std::string_view name) {
    constexpr std::size_t kDigitsAt = 6;
    if (name.size() != file_name(0).size()) return kMostFiles;
    const unsigned number = parse_number<unsigned>(name.substr(kDigitsAt, 2)).value_or(0);
    return equals_ignoring_case(name, file_name(number)) ? number : kMostFiles;
}

inline constexpr const char* kOpening = "opening a file";
inline constexpr const char* kReading = "reading a file";
inline constexpr const char* kWriting = "writing a file";
inline constexpr const char* kFlushing = "flushing a file";
inline constexpr const char* kRemoving = "removing a file";
inline constexpr const char* kListing = "listing the files";
inline constexpr const char* kMounting = "mounting";
inline constexpr const char* kFull = "the medium is full";
inline constexpr const char* kTooShort = "the file is shorter than what was written";

}  // namespace espbench::storage
