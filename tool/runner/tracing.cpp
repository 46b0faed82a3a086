#include "runner/tracing.hpp"

#include <utility>

#include "emulator/tracer.hpp"

namespace espbench::runner {

using emulator::Machine;
using emulator::Tracer;

TracingSession::TracingSession(std::shared_ptr<const emulator::Image> image,
                               Preparation& preparation)
    : TracingSession(std::make_unique<Machine>(std::move(image), Machine::supervise_by<Tracer>),
                     preparation) {}

TracingSession::TracingSession(std::unique_ptr<Machine> machine, Preparation& preparation)
    : machine_(*machine), session_(std::move(machine), preparation) {}

TracedRow TracingSession::run(const link::CaseEntry& entry,
                              std::optional<emulator::TraceRequest> request) {
    machine_.supervisor<Tracer>().begin(std::move(request));
    results::Row row = session_.measure(entry, 1, Session::Pass::time_alone);
    return {std::move(row), machine_.supervisor<Tracer>().finish()};
}

}  // namespace espbench::runner
