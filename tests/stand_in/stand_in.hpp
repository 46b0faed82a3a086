#pragma once

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace stand_in {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

// Both throw where the real program would fail.
void run_idf(const Words& words);
void run_esptool(const Words& words);

inline fs::path folder() {
    return std::getenv("STAND_IN_FOLDER");  // NOLINT(concurrency-mt-unsafe): there is one thread.
}

// Empty if there is no such file.
inline std::string content_of(const fs::path& file) {
    std::ostringstream content;
    content << std::ifstream(file, std::ios::binary).rdbuf();
    return content.str();
}

inline void save(const fs::path& file, const std::string& content) {
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << content;
}

// Empty if the option is not there.
inline std::string word_after(const Words& words, const std::string& option) {
    const auto found = std::find(words.begin(), words.end() - 1, option);
    return found == words.end() - 1 ? "" : found[1];
}

}  // namespace stand_in
