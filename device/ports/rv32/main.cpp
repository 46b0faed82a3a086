#include <array>

#include "console/console.hpp"
#include "core/own_cases.hpp"

int main() {
    espbench::console::serve(std::array<espbench::Suite, 1>{espbench::declare_cases});
    return 0;
}
