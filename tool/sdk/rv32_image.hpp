// Builds of the device program for the emulated RV32IMC core. They are kept in build-rv32, and only
// what has changed is compiled again.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "sdk/source_tree.hpp"

namespace espbench::sdk {

// What Mbed TLS takes in a TLS client, in bytes.
struct Footprint {
    std::uint64_t flash = 0;
    std::uint64_t static_ram = 0;
};

class Rv32Image {
public:
    // Each first installs the compiler, and throws BuildFailed.
    // A profile's image has the optional libraries that the tool was built with.
    static Rv32Image of_profile(const std::string& profile);
    // Mbed TLS alone, in the stock profile with these lines of an sdkconfig. Their options are in
    // sdkconfig.stock.
    static Rv32Image with_options(const std::vector<std::string>& lines);

    [[nodiscard]] std::filesystem::path file() const;
    [[nodiscard]] Footprint footprint() const;

private:
    // `suffix` is as in the image's name: "-NAME" for each optional library.
    explicit Rv32Image(const std::string& settings, std::string_view suffix = "");

    std::string settings_;
    std::string name_;
};

// The lines of the tuned profile.
std::vector<std::string> tuned_lines();
// The package's image with these lines, which needs no compiler, or else with_options()'s.
std::filesystem::path image_with(const std::vector<std::string>& lines);

// What the trial client of `check` is compiled with. It takes all other options while it runs.
struct TrialBuild {
    std::string level;
    bool has_tables = false;
    std::vector<std::string> tuning{};  // Lines of mbedtls_tuning's settings, but for its hooks.

    auto operator<=>(const TrialBuild&) const = default;
};
// The package's, or else one that is built. Throws BuildFailed or BadInput if that cannot be.
std::filesystem::path trial_image(const TrialBuild& build);

// Each builds one for a package.
void pack_image(const std::vector<std::string>& lines, const std::filesystem::path& folder);
void pack_image(const TrialBuild& build, const std::filesystem::path& folder);

}  // namespace espbench::sdk
