// Handshakes with the lab, in which one allocation after another is refused.
#include <cstdlib>
#include <iostream>
#include <set>
#include <string>

#include "core/bench.hpp"
#include "core/lab_ports.hpp"
#include "core/settings.hpp"
#include "lab/lab.hpp"
#include "memory/failing_heap.hpp"
#include "suites/tls/families.hpp"
#include "support/expect.hpp"
#include "support/servers.hpp"

namespace espbench::test {
namespace {

// It computes next to nothing, so it can follow every refusal.
constexpr std::string_view kNextCase = "tls.handshake.tls12.psk.full";

void set(const std::string& name, std::string_view value) {
    must(settings::override_for_this_run(name.c_str(), must(Buffer::copy_of(bytes_of(value)))));
}

// The parameter is the provider.
class ShortOfMemory : public testing::TestWithParam<std::string> {
protected:
    ShortOfMemory() {
        state_home();
        settings::begin_run();
        const lab::Pki& pki = shared_pki();
        set(setting::kLab, "127.0.0.1:" + std::to_string(lab_.block()));
        set(setting::kPsk, pki.pre_shared_key());
        for (const std::string_view type : lab::kChainTypes) {
            const lab::Identity client = pki.identity(type, "client");
            set("ca-" + std::string(type), lab::to_der(pki.root(type)));
            set("cert-" + std::string(type), lab::to_der(client.chain));
            set("key-" + std::string(type), lab::to_der(client.key.get()));
        }
    }

    void TearDown() override {
        std::cout << survived_ << " of " << refusals_ << " refusals were survived\n";
        EXPECT_LT(survived_, refusals_ / 4);
    }

    // Runs the case again and again, each time with one refusal, until `choose` takes none. It is
    // asked about the set-up and the first handshake, to its close: later ones only repeat that.
    // Returns the number of refusals.
    int sweep(std::string_view id, FunctionRef<bool(CallSite, int index)> choose) {
        int refusals = 0;
        with_case(kNextCase, [&](const Case& next) {
            with_case(id, [&](const Case& subject) {
                // It also allocates what a library keeps for good.
                const std::string conditions = conditions_of(expect_passes(subject));
                while (!HasFailure() && refuse_one(subject, conditions, choose)) {
                    ++refusals;
                    expect_passes(next);
                }
            });
        });
        std::cout << id << ": " << refusals << " allocations refused\n";
        refusals_ += refusals;
        return refusals;
    }

private:
    static void with_case(std::string_view id, CaseVisitor visitor) {
        const auto if_named = [&](const Case& subject) {
            if (subject.id == id) visitor(subject);
        };
        Catalog catalog(if_named);
        for (crypto::Provider* provider : crypto::providers()) {
            if (provider->name() == GetParam()) suites::handshake_cases(catalog, *provider);
        }
    }

    static Row measure(const Case& subject, FunctionRef<Status()> between = {}) {
        Bench bench(subject, {.samples = 1, .between = between});
        must(bench.run());
        return bench.row();
    }

    static std::string conditions_of(const Row& row) {
        StringWriter text;
        for (const auto& [name, value] : row.conditions) text.print(name, '=', value, ' ');
        return text.text();
    }

    static Row expect_passes(const Case& subject) {
        Row row = measure(subject);
        EXPECT_EQ(row.outcome, Outcome::ok) << subject.id << ": " << row.reason.view();
        return row;
    }

    bool refuse_one(const Case& subject, const std::string& conditions,
                    FunctionRef<bool(CallSite, int)> choose) {
        int iterations = 0;
        int index = 0;
        const auto in_first = [&](CallSite site) {
            return iterations <= 1 && choose(site, index++);
        };
        const std::ptrdiff_t blocks_before = live_blocks();
        const Refusal refusing(in_first);
        const Row row = measure(subject, [&] {
            ++iterations;
            return Status{};
        });
        SCOPED_TRACE(Text<400>(subject.id, ", allocation ", index, ": ", row.reason).c_str());
        // At exit LeakSanitizer checks that they are the blocks which failing_heap.cpp names.
        const bool may_leak =
            GetParam() == "mbedtls" && subject.id.starts_with("tls.handshake.tls13");
        EXPECT_LE(live_blocks() - blocks_before, may_leak ? 3 : 0);
        if (row.outcome == Outcome::ok) {
            // A library can do without some, as when it tries one format of key after another.
            EXPECT_EQ(conditions_of(row), conditions);
            if (refusing.has_happened()) ++survived_;
        } else {
            EXPECT_TRUE(refusing.has_happened());
            EXPECT_EQ(row.outcome, Outcome::failed);
            EXPECT_THAT(row.reason.c_str(), HasSubstr("memory"));
        }
        return refusing.has_happened();
    }

    lab::Lab lab_{shared_pki(), "127.0.0.1", std::nullopt};
    int refusals_ = 0;
    int survived_ = 0;
};

// A handshake with certificates has too many for CI. ESPBENCH_SWEEP names a case to take instead.
TEST_P(ShortOfMemory, AtEveryAllocationOfAHandshake) {
    const char* asked = std::getenv("ESPBENCH_SWEEP");  // NOLINT(concurrency-mt-unsafe)
    int due = 0;
    const auto each_in_turn = [&](CallSite /*site*/, int index) {
        if (index != due) return false;
        ++due;
        return true;
    };
    EXPECT_GT(sweep(asked != nullptr ? asked : kNextCase, each_in_turn), 10);
}

TEST_P(ShortOfMemory, AtEveryCallSiteOfEachKindOfHandshake) {
    std::set<CallSite> tried;
    const auto untried = [&](CallSite site, int /*index*/) { return tried.insert(site).second; };
    for (const std::string version : {"tls12", "tls13"}) {
        for (const char* kind : {"rsa2048.full", "rsa2048.resumed", "p256.mutual"})
            EXPECT_GT(sweep("tls.handshake." + version + '.' + kind, untried), 0);
    }
}

INSTANTIATE_TEST_SUITE_P(Providers, ShortOfMemory, testing::Values("mbedtls", "wolfssl"),
                         [](const auto& provider) { return provider.param; });

}  // namespace
}  // namespace espbench::test
