// The commands that put firmware on a board.
#include "cli/commands.hpp"
#include "cli/grammar/grammar.hpp"

namespace espbench::cli {
namespace {

void add_board_options(CLI::App& command, sdk::BoardOptions& options) {
    add_text(command, "--port", options.port, "PORT", "A serial device, tcp://HOST:PORT, or auto")
        ->required();
    command.add_option("--baud", options.baud_rate, "The speed of the firmware's console")
        ->capture_default_str();
    add_value(command, "--flash-port", options.flash_port, "PORT",
              "For esptool, if not --port: rfc2217://HOST:PORT");
    add_value(command, "--chip", options.chip, "CHIP", "The chip, which is otherwise detected");
}

// Each takes one value for `flash`, and a list for `sweep`.
std::vector<CLI::Option*> add_recipe_options(CLI::App& command, auto& cpu_mhz, auto& accelerators,
                                             auto& profile, auto& sdkconfig) {
    return {add_clock_option(command, cpu_mhz), add_accelerators_option(command, accelerators),
            add_choice(command, "--profile", profile, {"stock", "tuned"}, "Mbed TLS's settings"),
            add_value(command, "--sdkconfig", sdkconfig, "FILE",
                      "Your own sdkconfig, or a fragment of one")
                ->check(CLI::ExistingFile.description(""))};
}

void add_flash(CLI::App& app, Action& action) {
    auto [command, options] =
        add_command(app, action, "flash", "Build the firmware and put it on a board", flash);
    add_board_options(command, options.board);
    sdk::Recipe& recipe = options.recipe;
    const auto building = add_recipe_options(command, recipe.cpu_mhz, recipe.accelerators,
                                             recipe.profile, recipe.sdkconfig);
    auto* image = add_text(command, "--image", options.image, "PATH",
                           "A prebuilt firmware: a release's .tar, a .bin, or a build folder");
    for (CLI::Option* option : building) image->excludes(option);
}

void add_sweep(CLI::App& app, Action& action) {
    auto [command, options] = add_command(
        app, action, "sweep", "Flash and measure several builds, and compare them", sweep);
    add_board_options(command, options.board);
    auto& [cpu_mhz, accelerators, profiles, sdkconfigs] = options.builds;
    for (CLI::Option* option :
         add_recipe_options(command, cpu_mhz, accelerators, profiles, sdkconfigs))
        option->allow_extra_args(false)->description(option->get_description() + "; repeatable");
    add_text(command, "-o,--output", options.plan.output, "DIR",
             "The folder for the results (default: last-sweep in the state folder)");
    add_measuring_options(command, options.plan);
}

}  // namespace

void add_firmware_commands(CLI::App& app, Action& action) {
    add_flash(app, action);
    add_sweep(app, action);
}

}  // namespace espbench::cli
