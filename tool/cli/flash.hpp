#pragma once

#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "sdk/recipe.hpp"

namespace espbench::cli {

struct BoardOptions {
    std::string port;
    unsigned baud_rate = 115200;
    std::string flash_port;  // Where esptool reaches the board, if not at `port`.
    std::string chip;        // Empty to ask the board.
};

struct FlashOptions {
    BoardOptions board;
    sdk::Recipe recipe;
    std::string image;  // A prebuilt one, in place of the recipe.
};
int flash(const FlashOptions& options);

// Every combination of these is measured.
struct SweepOptions {
    BoardOptions board;
    std::vector<unsigned> cpu_mhz;
    std::vector<std::string> accelerators;
    std::vector<std::string> profiles;
    std::vector<std::string> sdkconfigs;
    RunOptions run;
};
int sweep(const SweepOptions& options);

}  // namespace espbench::cli
