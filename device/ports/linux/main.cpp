#include <array>
#include <cstdio>

#include "console/console.hpp"
#include "core/own_cases.hpp"
#include "ports/linux/terminal.hpp"

int main(int argc, char** /*argv*/) {
    if (argc > 1) {
        std::fputs(
            "espbench-device takes no arguments. It is the console of the Linux port, on\n"
            "standard input and output: start it and type 'help'.\n",
            stderr);
        return 2;
    }
    const espbench::RawTerminal terminal;
    espbench::console::serve(std::array<espbench::Suite, 1>{espbench::declare_cases});
    return 0;
}
