// How cases are declared. Nothing is registered or stored: a suite is a function that tells a
// Catalog its cases, and listing, running and reporting each walk the suites again.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/function_ref.hpp"
#include "core/result.hpp"
#include "core/text.hpp"
#include "core/traits.hpp"

namespace espbench {

class Bench;

using CaseId = Text<63>;
using CaseBody = FunctionRef<Status(Bench&)>;

// The provider of a case that measures no crypto library.
inline constexpr std::string_view kPlatformProvider = "platform";
inline constexpr std::string_view kPsramVariant = "psram";

// Roughly how long an iteration takes on a chip. It sets deadlines and the estimate of time left.
enum class Effort : std::uint8_t {
    light,       // Milliseconds at most.
    heavy,       // Up to seconds.
    lengthy,     // Up to minutes. Run only when named: see is_selected().
    on_request,  // Up to seconds. Run only when its section is named.
};

// What the tool must provide before a case can run. It is a set: Needs::lab | Needs::broker.
enum class Needs : std::uint8_t {
    nothing = 0,
    lab = 1,  // The network, and the lab's servers on it.
    radius = 2,
    broker = 4,
    restart = 8,  // The tool expects the device to restart, and then asks for the case again.
    radio = 16,   // It joins networks itself, so it gets the credentials of them all.
    medium = 32,  // It writes to a card, a folder or the flash, so a PC takes no rounds of it.
};

constexpr Needs operator|(Needs left, Needs right) {
    return static_cast<Needs>(static_cast<unsigned>(left) | static_cast<unsigned>(right));
}

// Whether any of `wanted` is in `set`.
constexpr bool has(Needs set, Needs wanted) {
    return (static_cast<unsigned>(set) & static_cast<unsigned>(wanted)) != 0;
}

// Valid only during the visit that delivers it.
struct Case {
    std::uint16_t ordinal;  // Its place in the walk, which is the same every time.
    std::string_view id;
    std::string_view provider;
    std::string_view variant;  // Usually empty.
    std::uint32_t bytes;       // The payload; 0 if there is none.
    Effort effort;
    CaseBody body;
    Needs needs = Needs::nothing;
    Traits traits{};
};

using CaseVisitor = FunctionRef<void(const Case&)>;

class Catalog;
// Declares cases.
using Suite = void (*)(Catalog&);

class Catalog {
public:
    using Sizes = std::span<const std::uint32_t>;

    explicit Catalog(CaseVisitor visitor) : visitor_(visitor) {}

    // Takes a suite's cases. It starts with the platform as provider, and with no needs.
    void include(Suite suite);

    // Names whose code the following cases measure.
    void set_provider(std::string_view provider) { provider_ = provider; }

    // Says what the following cases need.
    void set_needs(Needs needs) { needs_ = needs; }

    void add(const CaseId& id, const Traits& traits, Effort effort, CaseBody body);
    // A case "ID/BYTES" for each size.
    void add_sizes(const CaseId& id, const Traits& traits, Sizes sizes, Effort effort,
                   CaseBody body);
    // As add_sizes(), and on a board with PSRAM again with buffers of 1 KiB and more placed there.
    void add_bulk(const CaseId& id, const Traits& traits, Sizes sizes, CaseBody body);

    // The same, for cases that state no role.
    void add(const CaseId& id, Effort effort, CaseBody body) { add(id, {}, effort, body); }
    void add_sizes(const CaseId& id, Sizes sizes, Effort effort, CaseBody body) {
        add_sizes(id, {}, sizes, effort, body);
    }
    void add_bulk(const CaseId& id, Sizes sizes, CaseBody body) { add_bulk(id, {}, sizes, body); }

    // One case on one of several media or set-ups, which `variant` names. `bytes` may be 0.
    void add_variant(const CaseId& id, const Traits& traits, std::uint32_t bytes,
                     std::string_view variant, Effort effort, CaseBody body) {
        visit(id, traits, bytes, variant, effort, body);
    }

    // Passes on a case of another walk. One that is not offered still takes its ordinal, so that
    // offering it later moves no other.
    void relay(Case subject, bool is_offered = true);

private:
    void visit(const CaseId& id, Traits traits, std::uint32_t bytes, std::string_view variant,
               Effort effort, CaseBody body);

    CaseVisitor visitor_;
    std::string_view provider_;
    Needs needs_ = Needs::nothing;
    std::uint16_t next_ordinal_ = 0;
};

// Shows `visitor` every case of `suites`, in order.
void walk(std::span<const Suite> suites, CaseVisitor visitor);

}  // namespace espbench
