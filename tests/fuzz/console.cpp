// Any session at the console. A line that starts with '!' is sent as a request, in a sound frame,
// which a fuzzer could never make. Every reply is JSON, nothing that is printed steers a terminal,
// and afterwards the device still measures.
#include "console/console.hpp"

#include <algorithm>
#include <array>

#include <nlohmann/json.hpp>

#include "core/frame.hpp"
#include "core/own_cases.hpp"
#include "crypto/provider.hpp"
#include "fuzz/support/fuzz.hpp"

namespace espbench {
namespace {

// With a real one, `snmp user` would spend the run on hashing passwords.
class EmptyLibrary final : public crypto::Provider {
public:
    [[nodiscard]] std::string_view name() const override { return "empty"; }
    [[nodiscard]] std::string_view version() const override { return "0"; }
};

void three_outcomes(Catalog& catalog) {
    const auto twice = [](int number) { return 2 * number; };
    catalog.add(CaseId("crypto.hash.right"), Effort::light,
                [&](Bench& bench) { return measure_function(bench, twice, 2, 4); });
    catalog.add(CaseId("crypto.keygen.wrong"), Effort::lengthy,
                [&](Bench& bench) { return measure_function(bench, twice, 2, 5); });
    catalog.add(CaseId("tls.absent"), Effort::light,
                [](Bench& /*bench*/) { return unsupported("it is \"absent\""); });
}

std::string framed(std::string_view script) {
    std::string keys;
    for (std::uint16_t sequence = 0; !script.empty();) {
        const std::string_view line = take_until(script, '\n');
        if (line.starts_with('!')) {
            keys += encode({.sequence = ++sequence, .payload = line.substr(1, Frame::kMaxPayload)});
        } else {
            keys += std::string(line) + '\n';
        }
    }
    return keys;
}

// Returns the last one.
std::string check_replies(std::string_view screen) {
    std::string reply;
    while (!screen.empty()) {
        const std::string_view line = take_until(screen, '\n');
        fuzz::expect(
            std::ranges::none_of(line, [](char key) { return is_control(key) && key != '\b'; }));
        const auto frame = decode_frame(line);
        if (!frame || (frame->kind != Frame::Kind::part && frame->kind != Frame::Kind::last_part))
            continue;
        if (frame->index == 0) reply.clear();
        reply += frame->payload;
        if (frame->kind == Frame::Kind::last_part) fuzz::expect(nlohmann::json::accept(reply));
    }
    return reply;
}

}  // namespace

std::span<crypto::Provider* const> crypto::providers() {
    static EmptyLibrary library;
    static const std::array<Provider*, 1> all{&library};
    return all;
}

void fuzz::check(std::string_view input) {
    const std::string keys =
        framed(std::string(input) + "\n!hello 0\n!measure 1 crypto.hash.right platform");
    terminal().keys = keys;
    console::serve(std::array<Suite, 1>{three_outcomes});
    expect(check_replies(terminal().screen).find(R"("status":"ok")") != std::string::npos);
}

}  // namespace espbench
