// Takes the place of ESP-IDF's Python, which runs idf.py and esptool, or of an esptool by itself.
// It notes its arguments in $STAND_IN_FOLDER/calls, a line for each. tests/support/stand_in_sdk.hpp
// fills that folder.
#include <iostream>

#include "stand_in.hpp"

int main(int argc, char** argv) try {
    using namespace stand_in;
    const Words words(argv, argv + argc);
    std::ofstream calls(folder() / "calls", std::ios::app | std::ios::binary);
    for (const std::string& word : words) calls << word << '\n';
    if (words.at(1).ends_with("idf.py")) {
        run_idf(words);
    } else {
        run_esptool(words);
    }
    return 0;
} catch (const std::exception& error) {
    std::cout << "A fatal error occurred: " << error.what() << '\n';
    return 1;
}
