#include "cli/flash.hpp"

#include <fmt/core.h>

#include "cli/board.hpp"
#include "firmware/idf.hpp"
#include "support/errors.hpp"
#include "support/strings.hpp"

namespace espbench::cli {

int flash(const FlashOptions& options) {
    std::optional<firmware::Image> image;
    if (options.image.empty()) {
        firmware::require_idf();
    } else {
        image = firmware::Image::at(options.image);
    }
    const Board board(options.board);
    if (!image) image = firmware::build(options.recipe, board.chip());
    const results::Run run = board.install(*image)->description();
    fmt::print(
        "{} runs espbench: {:.0f} MHz, {}, {} profile, build {}.\n"
        "Next: espbench run crypto --port {}\n",
        printable(run.target), run.cpu_mhz.value_or(0), printable(run.optimization),
        printable(run.profile), printable(run.build), options.board.port);
    return kExitOk;
}

}  // namespace espbench::cli
