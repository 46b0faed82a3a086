// Takes the place of esptool, of idf.py, or on Windows of the Python that runs idf.py. It notes its
// arguments in $STAND_IN_FOLDER/calls, a line for each, and does the least that the tool expects.
#include <filesystem>
#include <fstream>
#include <iostream>
#include <span>
#include <string>
#include <vector>

namespace fs = std::filesystem;

namespace {

// -C PROJECT -B BUILD -DIDF_TARGET=... -DSDKCONFIG=... -DSDKCONFIG_DEFAULTS=... ACTION
void build_firmware(std::span<const std::string, 8> words, const fs::path& application) {
    const auto path = [](const std::string& word) -> fs::path {
        return word.substr(word.find('=') + 1);
    };
    if (!fs::exists(fs::path(words[1]) / "components/espbench/CMakeLists.txt"))
        throw std::runtime_error("the project is not there");
    std::ofstream(path(words[5])) << std::ifstream(path(words[6])).rdbuf();
    const fs::path build = words[3];
    fs::create_directories(build);
    std::ofstream(build / "app.bin", std::ios::binary)
        << std::ifstream(application, std::ios::binary).rdbuf();
    std::ofstream(build / "flasher_args.json")
        << R"({"flash_files": {"0x10000": "app.bin"}, "app": {"file": "app.bin"}})";
}

}  // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string> words(argv, argv + argc);
    const fs::path here = std::getenv("STAND_IN_FOLDER");  // NOLINT(concurrency-mt-unsafe)
    std::ofstream calls(here / "calls", std::ios::app | std::ios::binary);
    for (const std::string& word : words) calls << word << '\n';
    if (fs::path(words[0]).stem() != "esptool")
        build_firmware(std::span(words).last<8>(), here / "app.bin");
    std::cout << "Detecting chip type... ESP32-C3\n";
    return 0;
} catch (const std::exception& error) {
    std::cout << "Error: " << error.what() << '\n';
    return 1;
}
