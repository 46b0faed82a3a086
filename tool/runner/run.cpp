#include "runner/run.hpp"

#include <algorithm>
#include <future>
#include <set>

#include <fmt/core.h>

#include "core/text.hpp"

namespace espbench::runner {
namespace {

void check_distinct(const std::vector<std::string>& ports) {
    std::set<std::string> names;
    for (const std::string& port : ports) {
        if (equals_ignoring_case(port, "auto"))
            throw BadInput("--port auto finds one board. Name each.");
        if (!names.insert(as_file_name(port)).second)
            throw BadInput(fmt::format("the port {} is named twice.", port));
    }
}

}  // namespace

Measured run(const Plan& plan, const OutputCheck& check) {
    OutputFile output = output_file(plan.output, plan.resume);
    check(output.path());
    Preparation preparation(plan.network);
    return measure({open_target(plan.target), preparation}, plan, output);
}

Series run_rack(const Plan& plan, const std::vector<std::string>& ports, const OutputCheck& check) {
    check_distinct(ports);
    Preparation preparation(plan.network);
    OutputFolder outputs(plan.output, "last-boards");
    for (const std::string& port : ports) check(outputs.file_for(port).path());

    const auto run_board = [&](const std::string& port) -> Measured {
        try {
            const Target board{.port = port, .baud_rate = plan.target.baud_rate};
            return measure({open_target(board), preparation}, plan, outputs.file_for(port), port);
        } catch (const std::exception& error) {
            return {.name = port,
                    .problem = error.what(),
                    .is_refused = dynamic_cast<const BadInput*>(&error) != nullptr};
        }
    };
    std::vector<std::future<Measured>> boards;
    for (const std::string& port : ports)
        boards.push_back(std::async(std::launch::async, run_board, port));
    Series rack{outputs.path()};
    for (std::future<Measured>& board : boards) rack.runs.push_back(board.get());

    if (plan.resume || std::ranges::all_of(rack.runs, &Measured::is_refused)) return rack;
    for (const Measured& board : rack.runs) {
        if (board.path.empty()) outputs.file_for(board.name).set_earlier_aside();
    }
    return rack;
}

}  // namespace espbench::runner
