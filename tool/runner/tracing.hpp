// Runs cases on the tool's own core, with other values for their secrets.
#pragma once

#include <memory>
#include <optional>

#include "emulator/machine.hpp"
#include "emulator/trace.hpp"
#include "runner/session.hpp"

namespace espbench::runner {

struct TracedRow {
    results::Row row;
    emulator::Trace trace;
};

class TracingSession {
public:
    TracingSession(std::shared_ptr<const emulator::Image> image, Preparation& preparation);

    Session& session() { return session_; }
    // Calls the operation twice, from a fresh start: a first call may take a path of its own.
    // With no request it is an ordinary run, whose trace has only the secrets.
    TracedRow run(const link::CaseEntry& entry, std::optional<emulator::TraceRequest> request);

private:
    TracingSession(std::unique_ptr<emulator::Machine> machine, Preparation& preparation);

    emulator::Machine& machine_;
    Session session_;
};

}  // namespace espbench::runner
