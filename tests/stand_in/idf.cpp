// idf.py, for a C3. A build is a copy of the folder that is named after its partition table.
#include <iostream>

#include "stand_in.hpp"

namespace stand_in {
namespace {

fs::path defined(const Words& words, const std::string& variable) {
    for (const std::string& word : words) {
        if (word.starts_with("-D" + variable + "=")) return word.substr(word.find('=') + 1);
    }
    return {};
}

// Like Kconfig, it drops the options that the chip lacks.
std::string configure(const std::string& defaults) {
    std::string configured = "# CONFIG_ESP_DEFAULT_CPU_FREQ_MHZ_160 is not set\n";
    std::istringstream lines(defaults);
    for (std::string line; std::getline(lines, line);) {
        const auto has = [&](const char* part) { return line.find(part) != std::string::npos; };
        if (!has("MHZ_240") && !has("HARDWARE_ECC") && !has("SPIRAM")) configured += line + '\n';
    }
    return configured;
}

}  // namespace

void run_idf(const Words& words) {
    if (!fs::exists(fs::path(word_after(words, "-C")) / "components/espbench/CMakeLists.txt"))
        throw std::runtime_error("the project is not there");
    const fs::path build = word_after(words, "-B");
    const std::string configured = configure(content_of(defined(words, "SDKCONFIG_DEFAULTS")));
    save(defined(words, "SDKCONFIG"), configured);
    save(build / "config/kconfig_menus.json", "[]");
    if (words.back() == "reconfigure") return;
    if (words.back() == "merge-bin")
        return save(build / "merged-binary.bin", content_of(folder() / "merged.bin"));
    std::cout << content_of(folder() / "build-output");
    std::ofstream(folder() / "built", std::ios::app | std::ios::binary) << configured;
    const bool is_4mb = configured.find("partitions-4mb.csv") != std::string::npos;
    for (const fs::path& file : fs::directory_iterator(folder() / (is_4mb ? "4mb" : "2mb")))
        save(build / file.filename(), content_of(file));
}

}  // namespace stand_in
