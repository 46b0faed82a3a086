// Builds of the device program for the emulated RV32IMC core. They are kept in build-rv32, and only
// what has changed is compiled again.
#pragma once

#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace espbench::sdk {

// The message is the compiler's first complaint, and where its whole output is.
class BuildFailed : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

// What Mbed TLS takes in a TLS client, in bytes.
struct Footprint {
    std::uint64_t flash = 0;
    std::uint64_t static_ram = 0;
};

class Rv32Image {
public:
    // Both first install the toolchain, or throw BadInput that names the missing package.
    // A profile's image has the optional libraries that the tool was built with.
    static Rv32Image of_profile(const std::string& profile);
    // Mbed TLS alone, in the stock profile with these lines of an sdkconfig. Their options are in
    // sdkconfig.stock.
    static Rv32Image with_options(std::vector<std::string> lines);
    // The same with a profiler, whose rows say what work they did. Their own counts are too high.
    static Rv32Image profiling(std::vector<std::string> lines);

    [[nodiscard]] std::filesystem::path file() const;
    [[nodiscard]] Footprint footprint() const;

private:
    // `suffix` is as in the image's name: "-wolfssl-libsodium".
    explicit Rv32Image(const std::string& settings, std::string_view suffix = "");

    std::string settings_;
    std::string name_;
};

// Installs what is missing, or throws BadInput that names the package.
void require_rv32_tools();

}  // namespace espbench::sdk
