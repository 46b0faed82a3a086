#include "suites/codecs/subject.hpp"

#include "core/ledger.hpp"
#include "core/port.hpp"

namespace espbench::suites {
namespace {

Error absent(Bench& bench, std::string_view provider) {
    constexpr bool kIsOffInMenu = sizeof ESPBENCH_CODECS_LEFT_OUT > 1;
    if (kIsOffInMenu) {
        bench.explanation().print(
            "turn it on under espbench > Codec libraries in menuconfig, with ",
            "4 MB of flash. If ESP-IDF has no copy, first run ", "'scripts/get-source.sh ",
            provider, "'");
    } else {
        bench.explanation().print(
            "in a checkout, run 'make build PROVIDERS=all', and with --chip add '--provider all'");
    }
    return unsupported("its library is not built in");
}

void describe_library(Bench& bench, const codecs::Library& library) {
    bench.add_condition("library", library.name);
    if (library.settings != nullptr) bench.add_condition("settings", library.settings);
    const codecs::Footprint footprint =
        library.footprint ? *library.footprint : codecs::Footprint{};
    bench.add_counter("flash_bytes", footprint.flash);
    bench.add_counter("static_ram_bytes", footprint.static_ram);
}

}  // namespace

void declare_codec(Catalog& catalog, std::string_view provider, const codecs::Library* library,
                   std::string_view name, Traits traits, std::uint32_t bytes, CaseBody body) {
    traits.role = Role::codec;
    catalog.set_provider(provider);
    catalog.add_variant(CaseId("codec.", name), traits, bytes, {}, Effort::light,
                        [&](Bench& bench) -> Status {
                            if (library == nullptr) return absent(bench, provider);
                            EB_TRY(body(bench));
                            describe_library(bench, *library);
                            return {};
                        });
}

void count_encoded(Bench& bench, std::size_t size) {
    bench.add_counter("encoded_bytes", static_cast<double>(size));
}

Result<std::size_t> heap_kept_by(FunctionRef<Status()> open) {
    // with_ample_ledger() would open again, and count what that frees.
    constexpr std::size_t kMostBlocks = 64;
    const auto ledger = EB_TRY(Array<HeapMeter::Block>::zeroed(kMostBlocks));
    HeapMeter meter(ledger);
    port::watch_heap(&meter);
    const Status opened = open();
    port::watch_heap(nullptr);
    EB_TRY(opened);
    EB_TRY(require(!meter.lost_track(), "metering the heap", "it has too many blocks"));
    return meter.use().kept;
}

void count_idle(Bench& bench, std::size_t size) {
    bench.add_counter("idle_bytes", static_cast<double>(size));
}

Status expect_message(Bytes message, const KnownMessage& known) {
    return require(message.size() == known.size && fingerprint(message) == known.fingerprint,
                   kChecking, "it is not the message that another implementation has checked");
}

Status expect_truncation_refused(Bytes message, FunctionRef<Status(Bytes)> decode) {
    for (const std::size_t size : {message.size() - 1, message.size() / 2}) {
        // A copy, so that what is cut off is not there to be read.
        const Buffer truncated = EB_TRY(Buffer::copy_of(message.first(size)));
        const Status attempt = decode(truncated);
        EB_TRY(require(!attempt, kChecking, "a truncated message was accepted"));
        if (attempt.error().kind != Error::Kind::failed) return attempt;
    }
    return {};
}

}  // namespace espbench::suites
