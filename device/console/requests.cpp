#include "console/requests.hpp"

#include <utility>

#include "console/catalog_check.hpp"
#include "console/records.hpp"
#include "core/access_settings.hpp"
#include "core/bench.hpp"
#include "core/frame.hpp"
#include "core/heap_level.hpp"
#include "core/network.hpp"
#include "core/port.hpp"
#include "core/reference.hpp"
#include "core/settings.hpp"

[[gnu::weak]] std::int64_t espbench::port::heap_level() {
    return -static_cast<std::int64_t>(free_heap().value_or(0));
}

namespace espbench::console {
namespace {

using TraitsText = Text<319>;

// "aead algorithm=aes128-gcm action=seal"
TraitsText in_words(const Traits& traits) {
    TraitsText text(name_of(traits.role));
    for (const auto& [name, word] : Traits::words()) {
        if (!(traits.*word).empty()) text.print(' ', name, '=', traits.*word);
    }
    return text;
}

Status heap(JsonWriter& json) {
    json.value(port::heap_level());
    return {};
}

Status verdicts(JsonWriter& json) {
    json.array([&] {
        for (const std::uint8_t byte : settings::lent(setting::kVerdicts)) json.value(+byte);
    });
    return {};
}

Status bye(JsonWriter& json) {
    settings::begin_run();
    json.value(true);
    return {};
}

// Joins the network, and tells the device's address and the heap that is then free, or why it has
// none.
Status network(JsonWriter& json, FunctionRef<Status()> still_working) {
    EB_TRY(still_working());
    const Result<Endpoint> own = port::join_network();
    Text<160> text;
    if (own) {
        text.print(format_address(*own));
    } else {
        describe(own.error(), text);
    }
    json.object([&] {
        json.member(own ? "address" : "reason", text);
        if (const auto heap = port::free_heap(); heap && own) json.member("heap_free", *heap);
    });
    return {};
}

}  // namespace

void Requests::answer(std::string_view request, Writer& reply,
                      FunctionRef<Status()> still_working) {
    JsonWriter json(reply);
    const Status status = dispatch(request, json, still_working);
    if (status) return;
    Text<160> message;
    describe(status.error(), message);
    json.object([&] { json.member("error", message); });
}

Status Requests::dispatch(std::string_view request, JsonWriter& json,
                          FunctionRef<Status()> still_working) {
    const std::string_view verb = take_until(request, ' ');
    const WordList arguments = EB_TRY(split_words(request));
    if (verb == "hello") return hello(arguments, json);
    if (verb == "restart") return restart(arguments, json);
    if (verb == "cases") return cases(json);
    if (verb == "measure" || verb == "sample")
        return measure(arguments, json,
                       {.between = still_working, .meters_memory = verb == "measure"});
    if (verb == "verdicts") return verdicts(json);
    if (verb == "bye") return bye(json);
    if (verb == "heap") return heap(json);
    if (verb == "network") return network(json, still_working);
    return upload_.answer(verb, arguments, json);
}

// hello SECONDS_SINCE_1970 [again]
Status Requests::hello(Words arguments, JsonWriter& json) {
    const auto now = arguments.empty() ? std::nullopt : parse_number<std::int64_t>(arguments[0]);
    if (!now) return kMalformed;
    port::set_wall_time(*now);
    const bool is_same_run = arguments.size() > 1 && arguments[1] == "again";
    is_same_run ? settings::begin_contact_round() : settings::begin_run();
    json.object([&] {
        json.member("protocol", kProtocolVersion);
        json.member("patience_s", port::target().patience_s);
        if (port::target().restart != nullptr) json.member("restarts", true);
        json.key("run").object([&] { write_target_members(json); });
    });
    return {};
}

// restart REPEATABLE LENGTHY, each 0 or 1
Status Requests::restart(Words arguments, JsonWriter& json) {
    if (arguments.size() != 2 || port::target().restart == nullptr) return kMalformed;
    restart_ = {.is_repeatable = arguments[0] == "1", .is_lengthy = arguments[1] == "1"};
    json.object([] {});
    return {};
}

void Requests::follow_up() const {
    if (restart_) port::target().restart(*restart_);
}

Status Requests::cases(JsonWriter& json) const {
    if (const auto fault = find_fault(session_); !fault.empty()) {
        json.object([&] { json.member("refused", fault); });
        return {};
    }
    // A sweep's cases differ only in size, and each byte costs time on a serial line.
    TraitsText previous;
    json.array([&] {
        walk(session_.suites, [&](const Case& subject) {
            json.array([&] {
                json.value(subject.id);
                json.value(subject.provider);
                json.value(subject.variant);
                json.value(static_cast<int>(subject.effort));
                json.value(static_cast<int>(subject.needs));
                json.value(subject.traits.size);
                const TraitsText traits = in_words(subject.traits);
                if (traits.view() != std::exchange(previous, traits).view()) json.value(traits);
            });
        });
    });
    return {};
}

// measure SAMPLES ID PROVIDER [VARIANT], and the same after `sample`
Status Requests::measure(Words arguments, JsonWriter& json, const Sampling& sampling) {
    if (arguments.size() < 3) return kMalformed;
    const auto samples = parse_number<std::uint32_t>(arguments[0]);
    if (!samples || *samples > kMaxSamples) return kMalformed;
    const std::string_view variant = arguments.size() > 3 ? arguments[3] : "";

    Status status = failure(nullptr, "the device has no such case");
    walk(session_.suites, [&](const Case& subject) {
        if (subject.id != arguments[1] || subject.provider != arguments[2] ||
            subject.variant != variant)
            return;
        status = sampling.between();
        if (!status) return;
        Reference reference;
        const auto between = [&] {
            const Status going_on = sampling.between();
            reference.take();
            return going_on;
        };
        Bench bench(subject, {*samples, between, sampling.meters_memory});
        status = bench.run();
        reference.take();
        // The console's table does not keep it, or the rows so far would crowd out later cases.
        if (status)
            write_row(json, subject, bench.row(), bench.samples(),
                      {reference.median_time(), bench.thread_use()});
    });
    return status;
}

}  // namespace espbench::console
