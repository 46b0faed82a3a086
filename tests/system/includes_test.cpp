// The direction of includes, as docs/architecture.md states it.
#include <algorithm>
#include <filesystem>
#include <map>
#include <string>

#include "core/text.hpp"
#include "support/expect.hpp"
#include "support/process.hpp"

namespace espbench::test {
namespace {

// What each folder may include, beside itself.
const std::map<std::string_view, std::string_view> kBelow{
    {"device/core", ""},
    {"device/crypto", "core"},
    {"device/protocols", "core crypto"},
    {"device/storage", "core"},
    {"device/codecs", "core"},
    {"device/suites", "core crypto protocols storage codecs"},
    {"device/console", "core crypto protocols suites"},
    {"device/ports", "core crypto protocols storage codecs suites console"},
    {"device/all_cases.cpp", "core suites"},
    {"tool/support", "core"},
    {"tool/results", "core support"},
    {"tool/lab", "core support"},
    {"tool/link", "core support results"},
    {"tool/emulator", "core support results link"},
    {"tool/sdk", "core support results link"},
    {"tool/runner", "core support results link lab emulator sdk"},
    {"tool/model", "core support results link lab sdk runner"},
    {"tool/advice", "core support results link lab emulator sdk runner model"},
    {"tool/report", "core support results sdk model advice"},
    {"tool/cli", "core support results link lab sdk runner model advice report"},
    {"tool/bridge", "core support ports emulator"},
};

// The parts of the standard library that need no operating system, heap or exceptions.
constexpr std::string_view kBareHeaders =
    "algorithm array atomic bit cassert charconv cmath compare concepts cstddef cstdint cstdio "
    "cstdlib cstring ctime functional initializer_list iterator limits memory new numeric optional "
    "ranges "
    "span string_view tuple type_traits utility variant";

// The headers that are neither ours nor standard, by the start of their names. A provider's folder,
// or one inside it, lists its own in includes.txt.
std::string foreign_headers_of(std::filesystem::path file) {
    if (*file.begin() == "tool")
        return "asio/ CLI/ fmt/ kainjow/ libserialport.h nlohmann/ openssl/";
    std::string starts;
    for (; file.has_parent_path(); file = file.parent_path()) {
        const std::string list = in_project(file / "includes.txt");
        if (std::filesystem::exists(list)) starts += slurp(list);
    }
    std::ranges::replace(starts, '\n', ' ');
    return starts;
}

bool any_word(std::string_view words, const auto& is_wanted) {
    while (!words.empty()) {
        if (is_wanted(take_until(words, ' '))) return true;
    }
    return false;
}

bool is_ours(const std::string& folder) {
    return kBelow.contains("device/" + folder) || kBelow.contains("tool/" + folder);
}

bool may_include(std::string_view file, std::string_view header) {
    const std::string_view home = file.substr(0, file.find('/', file.find('/') + 1));
    const std::string folder(header.substr(0, header.find('/')));
    if (!kBelow.contains(home) || header.find("..") != std::string_view::npos) return false;
    if (file.starts_with("tool/support/os_") && header.starts_with("ports/posix/")) return true;
    if (home == "tool/emulator" && (header == "ports/rv32/calls.hpp" || header == "cxxabi.h"))
        return true;
    const auto is_named = [&](std::string_view word) { return word == folder; };
    if (header.find('/') != std::string_view::npos && is_ours(folder))
        return home.ends_with('/' + folder) || any_word(kBelow.at(home), is_named);
    if (home == "device/ports" || file.starts_with("tool/support/os_")) return true;
    if (header.find('.') == std::string_view::npos)
        return file.starts_with("tool/") || any_word(kBareHeaders, is_named);
    return header.ends_with(".inc") ||
           any_word(foreign_headers_of(file),
                    [&](std::string_view start) { return header.starts_with(start); });
}

// "FILE: HEADER" for each include that points the wrong way.
std::string violations_in(const std::string& file, std::string_view text) {
    std::string found;
    while (!text.empty()) {
        std::string_view line = trim(take_until(text, '\n'));
        if (!line.starts_with("#include")) continue;
        line.remove_prefix(line.find_first_of("<\"") + 1);
        const std::string header(line.substr(0, line.find_first_of(">\"")));
        if (!may_include(file, header)) found += file + ": " + header + '\n';
    }
    return found;
}

TEST(Includes, PointOneWay) {
    namespace fs = std::filesystem;
    int files = 0;
    for (const char* top : {"device", "tool"}) {
        for (const fs::path& path : fs::recursive_directory_iterator(in_project(top))) {
            const auto is_extension = [&](std::string_view word) {
                return path.extension() == word;
            };
            if (!any_word(".c .cpp .h .hpp", is_extension)) continue;
            EXPECT_EQ(violations_in(fs::relative(path, in_project(".")), slurp(path)), "");
            ++files;
        }
    }
    EXPECT_GT(files, 300);
}

TEST(Includes, EachRuleCanBeBroken) {
    for (const auto& [file, header] : {
             std::pair<std::string, std::string>{"device/core/a.cpp", "crypto/provider.hpp"},
             {"device/protocols/http/a.cpp", "suites/lab/lab.hpp"},
             {"device/suites/a.cpp", "../console/session.hpp"},
             {"device/console/a.cpp", "ports/linux/terminal.hpp"},
             {"device/ports/linux/a.cpp", "support/files.hpp"},
             {"device/suites/a.cpp", "esp_timer.h"},
             {"device/suites/a.cpp", "mbedtls/aes.h"},
             {"device/crypto/libsodium/a.cpp", "mbedtls/aes.h"},
             {"device/crypto/wolfssl/a.cpp", "sdkconfig.h"},
             {"device/core/a.cpp", "vector"},
             {"tool/results/a.cpp", "report/table.hpp"},
             {"tool/lab/a.cpp", "protocols/snmp/agent.hpp"},
             {"tool/advice/a.cpp", "cli/tune.hpp"},
             {"tool/cli/a.cpp", "unistd.h"},
             {"tool/unplaced/a.cpp", "core/text.hpp"},
         }) {
        EXPECT_EQ(violations_in(file, "// A file.\n#include \"" + header + "\"\n"),
                  file + ": " + header + '\n');
    }
}

}  // namespace
}  // namespace espbench::test
