// Whole files. Each function throws BadInput or DiskFull, naming the file and the cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace espbench {

// A file of more than `limit` bytes is refused.
std::string read_file(const std::filesystem::path& path, std::uintmax_t limit);

enum class Secrecy : std::uint8_t { ordinary, owner_only };

// Replaces the file in one step, so that a failure leaves the old one whole. An ordinary file
// keeps its mode. `before_replacing` is called once the content is written.
void write_file(const std::filesystem::path& path, std::string_view content,
                Secrecy secrecy = Secrecy::ordinary,
                const std::function<void()>& before_replacing = {});

// Fails as write_file() would, and changes nothing.
void check_writable(const std::filesystem::path& path);

}  // namespace espbench
