#include "console/case_commands.hpp"

#include <algorithm>
#include <array>

#include "console/catalog_check.hpp"
#include "console/plain_report.hpp"
#include "core/bench.hpp"
#include "core/filter.hpp"
#include "core/flash.hpp"
#include "core/port.hpp"
#include "core/word_wrap.hpp"
#include "core/writing_plan.hpp"

namespace espbench::console {
namespace {

// Looking for Ctrl-C disturbs the caches, so it is not done between all samples.
constexpr std::uint64_t kInterruptPollMs = 20;

struct CryptoGroup {
    std::string_view name;
    std::string_view filters;
};

constexpr auto kCryptoGroups = std::to_array<CryptoGroup>({
    {"hash", "crypto.hash"},
    {"mac", "crypto.mac"},
    {"cipher", "crypto.cipher"},
    {"aead", "crypto.aead"},
    {"asym", "crypto.rsa crypto.ecdsa crypto.eddsa crypto.mldsa crypto.bignum"},
    {"kex", "crypto.ecdh crypto.dh crypto.kem"},
    {"kdf", "crypto.kdf"},
    {"x509", "crypto.x509"},
    {"rng", "crypto.rng"},
    {"recipe", "crypto.recipe"},
    {"keygen", "crypto.keygen"},
});

bool any_selects(Words filters, const Case& subject) {
    return std::ranges::any_of(filters, [&](std::string_view filter) {
        return is_selected(filter, subject.id, subject.effort);
    });
}

// The link's own speed goes with every network figure.
bool describes_the_link(const Case& subject) {
    return subject.variant.empty() &&
           (matches("link.round-trip", subject.id) || matches("link.tcp", subject.id));
}

bool is_of_another_library(const Session& session, const Case& subject) {
    return session.library != nullptr && subject.provider != session.library->name() &&
           std::ranges::count(crypto::providers(), subject.provider, &crypto::Provider::name) != 0;
}

void announce(const WritingPlan& writing, Writer& out) {
    Text<400> notice;
    writing.describe("the state folder", notice);
    if (!notice.empty()) print_paragraph(out, notice, 0);
}

Status measure(Session& session, const Case& subject, PlainReport& report) {
    std::uint64_t next_poll_ms = 0;
    const auto between = [&]() -> Status {
        if (port::uptime_ms() < next_poll_ms) return {};
        next_poll_ms = port::uptime_ms() + kInterruptPollMs;
        return session.input.take_interrupt() ? kInterrupted : Status{};
    };
    port::console_flush();
    Bench bench(subject, {.samples = session.samples, .between = between});
    EB_TRY(bench.run());
    report.add(subject, bench.row());
    if (!session.keep(subject, bench.row())) {
        session.out.print("warning: no memory is left to keep this row; 'reset' frees the table\n");
    }
    return {};
}

}  // namespace

bool check_filters(Session& session, Words filters) {
    if (const auto fault = find_fault(session); !fault.empty()) {
        session.out.print("error: ", fault, '\n');
        return false;
    }
    return std::ranges::all_of(filters, [&](std::string_view filter) {
        FilterCheck check(filter);
        walk(session.suites,
             [&](const Case& subject) { check.consider(subject.id, subject.effort); });
        if (!check.selects_any()) session.out.print("error: ", check.complaint(), '\n');
        return check.selects_any();
    });
}

void list(Session& session, Words filters) {
    if (!check_filters(session, filters)) return;
    walk(session.suites, [&](const Case& subject) {
        if (is_of_another_library(session, subject)) return;
        if (filters.empty() || any_selects(filters, subject))
            session.out.print(full_name(subject), '\n');
    });
}

void run(Session& session, Words filters) {
    if (!check_filters(session, filters)) return;
    bool uses_link = false;
    WritingPlan writing(session.samples);
    walk(session.suites, [&](const Case& subject) {
        if (is_of_another_library(session, subject) || !any_selects(filters, subject)) return;
        uses_link = uses_link || has(subject.needs, Needs::lab);
        if (has(subject.needs, Needs::medium)) writing.add(subject.traits, subject.variant);
        if (subject.traits.role == Role::update && port::scratch_flash())
            writing.add_update(subject.bytes);
    });
    announce(writing, session.out);
    PlainReport report(session.out);
    bool stopped = false;
    walk(session.suites, [&](const Case& subject) {
        if (is_of_another_library(session, subject)) return;
        const bool is_wanted =
            any_selects(filters, subject) || (uses_link && describes_the_link(subject));
        if (is_wanted && !stopped) stopped = !measure(session, subject, report);
    });
    report.finish();
    if (!stopped) return;
    session.complete = false;
    session.out.print("Stopped by Ctrl-C. The finished rows are kept: 'report' shows them.\n");
}

void run_crypto(Session& session, Words groups) {
    WordList filters;
    for (const std::string_view name : groups) {
        const auto* group = std::ranges::find_if(kCryptoGroups, [&](const CryptoGroup& known) {
            return equals_ignoring_case(known.name, name);
        });
        if (group == kCryptoGroups.end()) {
            session.out.print("error: unknown group '", name, "'. Try one of:");
            for (const CryptoGroup& known : kCryptoGroups) session.out.print(' ', known.name);
            return session.out.print('\n');
        }
        for (std::string_view rest = group->filters; !rest.empty();) {
            const std::string_view filter = take_until(rest, ' ');
            if (std::ranges::find(filters, filter) == filters.end()) filters.push_back(filter);
        }
    }
    if (groups.empty()) filters.push_back("crypto");
    run(session, filters);
}

}  // namespace espbench::console
