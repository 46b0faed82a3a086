#include <fmt/core.h>

#include "cli/commands.hpp"
#include "sdk/sdk.hpp"
#include "support/errors.hpp"
#include "support/strings.hpp"

namespace espbench::cli {

int flash(const FlashOptions& options) {
    // Both before the board is touched, since either may be refused.
    const auto sdk = options.image.empty() ? std::optional(sdk::Sdk::loaded()) : std::nullopt;
    const auto prebuilt = sdk ? std::vector<sdk::Image>() : sdk::read_images(options.image);
    sdk::Board board(options.board);
    const sdk::Image image = sdk ? sdk::build(*sdk, options.recipe, board.hardware())
                                 : sdk::image_for(board.hardware(), prebuilt);
    const results::Run run = board.install(image)->description();
    fmt::print(
        "{} runs espbench: {:.0f} MHz, {}, {} profile, build {}.\n"
        "Next: espbench run crypto --port {}\n",
        printable(run.target), run.cpu_mhz.value_or(0), printable(run.optimization),
        printable(run.profile), printable(run.build), options.board.port);
    return kExitOk;
}

}  // namespace espbench::cli
