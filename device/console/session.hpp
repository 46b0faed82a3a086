#pragma once

#include <cstdint>
#include <ctime>
#include <span>

#include "console/input.hpp"
#include "console/line_editor.hpp"
#include "core/catalog.hpp"
#include "core/frame.hpp"
#include "core/result_table.hpp"
#include "core/text.hpp"
#include "crypto/provider.hpp"
#include "protocols/snmp/service.hpp"

namespace espbench::console {

inline constexpr Error kInterrupted{nullptr, kStoppedByCtrlC, 0, Error::Kind::interrupted};

// What the commands and the tool's requests share.
struct Session {
    std::span<const Suite> suites;
    Writer& out;
    bool suites_are_sound = false;  // find_fault() has found none, and need not look again.
    Input input{};
    LineEditor editor{out};
    std::uint32_t samples = 0;  // As in Sampling.
    // Whose cases a person's commands take. Null takes every library's.
    const crypto::Provider* library = crypto::providers().front();

    ResultTable table{};
    std::time_t started = 0;  // When the table got its first row.
    bool complete = true;     // No run has been stopped, and no row lost, since then.

    Owned<snmp::Service> snmp_agent{};  // Null while none runs.

    void complain(const Error& error) {
        out.print("error: ");
        describe(error, out);
        out.print('\n');
    }

    // Keeps a finished row.
    Status keep(const Case& subject, const Row& row) {
        if (table.size() == 0) started = std::time(nullptr);
        const Status kept = table.put(subject.ordinal, row);
        if (!kept) complete = false;
        return kept;
    }
};

}  // namespace espbench::console
