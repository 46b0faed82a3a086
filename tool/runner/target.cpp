#include "runner/target.hpp"

#include "link/lasting_line.hpp"
#include "sdk/rv32_image.hpp"

namespace espbench::cli {

std::unique_ptr<link::Channel> open_target(const TargetOptions& options) {
    if (!options.port.empty())
        return link::open_lasting_line(link::resolve_port(options.port), options.baud_rate);
    if (options.target == "host") {
        return options.program.empty() ? link::start_host_device()
                                       : link::start_program(options.program);
    }
    if (options.program.empty())
        return link::start_rv32_device(sdk::Rv32Image::of_profile(options.profile).file());
    sdk::require_rv32_tools();
    return link::start_rv32_device(options.program);
}

}  // namespace espbench::cli
