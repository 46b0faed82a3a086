// The commands that put firmware on a board.
#include "cli/flash.hpp"
#include "cli/grammar/device.hpp"

namespace espbench::cli {
namespace {

void add_board_options(CLI::App& command, BoardOptions& options) {
    command.add_option("--port", options.port, "A serial device, tcp://HOST:PORT, or auto")
        ->type_name("PORT")
        ->check(not_empty())
        ->required();
    command.add_option("--baud", options.baud_rate, "The speed of the firmware's console")
        ->capture_default_str();
    command
        .add_option("--flash-port", options.flash_port,
                    "For esptool, if not --port: rfc2217://HOST:PORT")
        ->type_name("PORT");
    command.add_option("--chip", options.chip, "The chip, which is otherwise detected")
        ->type_name("CHIP");
}

// Each takes one value for `flash`, and a list for `sweep`.
std::vector<CLI::Option*> add_recipe_options(CLI::App& command, auto& cpu_mhz, auto& accelerators,
                                             auto& profile, auto& sdkconfig) {
    return {
        command.add_option("--cpu-mhz", cpu_mhz, "The clock")
            ->type_name("N")
            ->check(CLI::Range(1, 1000).description("")),
        command
            .add_option("--accelerators", accelerators,
                        "on, off, or those to turn on: aes,sha,mpi,ecc,gcm,ecdsa")
            ->type_name("LIST")
            ->check(not_empty()),
        command.add_option("--profile", profile, "Mbed TLS's settings")
            ->transform(one_of({"stock", "tuned"})),
        command.add_option("--sdkconfig", sdkconfig, "Your own sdkconfig, or a fragment of one")
            ->type_name("FILE")
            ->check(CLI::ExistingFile.description(""))};
}

void add_flash(CLI::App& app, Action& action) {
    auto [command, options] =
        add_command(app, action, "flash", "Build the firmware and put it on a board", flash);
    add_board_options(command, options.board);
    sdk::Recipe& recipe = options.recipe;
    const auto building = add_recipe_options(command, recipe.cpu_mhz, recipe.accelerators,
                                             recipe.profile, recipe.sdkconfig);
    auto* image =
        command
            .add_option("--image", options.image,
                        "A prebuilt firmware: a release's .tar, a .bin, or a build folder")
            ->type_name("PATH")
            ->check(not_empty());
    for (CLI::Option* option : building) image->excludes(option);
}

void add_sweep(CLI::App& app, Action& action) {
    auto [command, options] = add_command(
        app, action, "sweep", "Flash and measure several builds, and compare them", sweep);
    add_board_options(command, options.board);
    for (CLI::Option* option : add_recipe_options(command, options.cpu_mhz, options.accelerators,
                                                  options.profiles, options.sdkconfigs))
        option->allow_extra_args(false)->description(option->get_description() + "; repeatable");
    command
        .add_option("-o,--output", options.run.output,
                    "The folder for the results (default: last-sweep in the state folder)")
        ->type_name("DIR")
        ->check(not_empty());
    add_measuring_options(command, options.run);
}

}  // namespace

void add_firmware_commands(CLI::App& app, Action& action) {
    add_flash(app, action);
    add_sweep(app, action);
}

}  // namespace espbench::cli
