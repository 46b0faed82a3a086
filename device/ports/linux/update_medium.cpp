#include "core/update_medium.hpp"

#include <array>
#include <cstdlib>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "ports/posix/files.hpp"

namespace espbench::port {
namespace {

class UnnamedFile final : public UpdateMedium, Flash {
public:
    ~UnnamedFile() override {
        if (descriptor_ >= 0) close(descriptor_);
    }

    // Not every file system has such files, and a file in memory cannot be left behind either.
    Status set_up() {
        const char* folder = std::getenv("TMPDIR");  // NOLINT(concurrency-mt-unsafe)
        if (folder == nullptr || *folder == '\0') folder = "/tmp";
        descriptor_ = open(folder, O_TMPFILE | O_EXCL | O_RDWR | O_CLOEXEC, 0600);
        if (descriptor_ >= 0) return {};
        name_ = "memory";
        descriptor_ = memfd_create("espbench-update", MFD_CLOEXEC);
        return descriptor_ >= 0 ? Status{} : file_error("making a temporary file");
    }

    [[nodiscard]] const char* name() const override { return name_; }
    Flash& flash() override { return *this; }

private:
    [[nodiscard]] std::uint32_t size() const override { return 1U << 20U; }

    Status read(std::uint32_t offset, MutableBytes out) override {
        constexpr const char* kStep = "reading the temporary file";
        const ssize_t count = pread(descriptor_, out.data(), out.size(), offset);
        if (count < 0) return file_error(kStep);
        return require(count == std::ssize(out), kStep, "past its end");
    }

    Status program(std::uint32_t offset, Bytes data) override {
        constexpr const char* kStep = "writing the temporary file";
        EB_TRY(require(offset <= size() && data.size() <= size() - offset, kStep, "past its end"));
        const ssize_t count = pwrite(descriptor_, data.data(), data.size(), offset);
        if (count < 0) return file_error(kStep);
        return require(count == std::ssize(data), kStep, "the disk is full");
    }

    Status erase(std::uint32_t offset, std::uint32_t bytes) override {
        std::array<std::uint8_t, kSectorBytes> erased{};
        erased.fill(0xff);
        for (std::uint32_t done = 0; done < bytes; done += kSectorBytes)
            EB_TRY(program(offset + done, erased));
        return {};
    }

    int descriptor_ = -1;
    const char* name_ = "temporary-file";
};

}  // namespace

Result<Owned<UpdateMedium>> open_update_medium() {
    return make_set_up<UnnamedFile>();
}

}  // namespace espbench::port
