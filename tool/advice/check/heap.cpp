// What ESP-IDF adds to the rehearsal's heap was read from esp-tls on the emulated C3.
#include "advice/check/heap.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "advice/check/buffers.hpp"
#include "advice/check/dynamic_buffers.hpp"
#include "advice/policy.hpp"
#include "model/mbedtls4.hpp"
#include "model/rows.hpp"
#include "results/words.hpp"
#include "support/strings.hpp"

namespace espbench::advice {
namespace {

using enum Reason::Weight;
using std::uint64_t;

constexpr uint64_t kSocketBytes = 400;
// The allocator rounds the two fixed buffers up by this much.
constexpr uint64_t kRoundingOfBuffers = 850;
// The rehearsal's handshake has these members even where the build does not.
constexpr uint64_t kMembersForTls13 = 770;
constexpr uint64_t kExpansion = 24;  // Of a record, by GCM.
// The allocator's own records, for the many small blocks that a connection keeps.
constexpr uint64_t kBytesForEachOfAllocators = 32;
// ESP-IDF and its network stack leave at least this much less than the chip has.
constexpr uint64_t kSystemBytes = 100'000;
// Above this, it is worth asking even if the user did not.
constexpr uint64_t kMuchHeap = 100'000;

// Where Mbed TLS's blocks go to PSRAM, or do so once the internal heap is full.
bool has_psram_for_tls(const sdk::Project& project) {
    return project.is_on("MBEDTLS_EXTERNAL_MEM_ALLOC") ||
           (project.is_on("MBEDTLS_DEFAULT_MEM_ALLOC") && project.is_on("SPIRAM_USE_MALLOC"));
}

// The rest of the server's flight waits in TCP's window while its certificates are verified.
uint64_t packets_in(std::string_view phase, const trial::Report& report, const Scene& scene) {
    if (!phase.starts_with("server_") && phase != "encrypted_extensions" &&
        phase != "certificate_request")
        return 0;
    const bool precedes_request = !scene.is_tls13() && phase != "certificate_request";
    const uint64_t waiting = precedes_request ? record_in("certificate_request", report) : 0;
    return std::min<uint64_t>(waiting / kPacketBufferBytes + 1,
                              std::max(scene.project().setup().segments_to_receive, 1U)) *
           kPacketBufferBytes;
}

// What Mbed TLS itself takes, and the packets beside it.
HeapNeed in_handshake(const runner::Trial& trial, const Scene& scene) {
    sdk::Setup setup = scene.project().setup();
    model::MemoryOfMbedtls4 memory{trial.full};
    if (model::approximates_mbedtls4(setup)) memory = model::memory_of_mbedtls4(trial.full, setup);
    setup.is_work_of_mbedtls4 = true;  // So that no phase is corrected again.
    if (scene.project().is_on("MBEDTLS_DYNAMIC_BUFFER"))
        memory.work = with_dynamic_buffers(memory.work, trial.report, scene);
    const bool has_key = scene.connection().key_place == KeyPlace::software;
    HeapNeed need{.open = static_cast<uint64_t>(trial.heap_kept + memory.kept_more)};
    uint64_t total = 0;
    for (const auto& [phase, work] : results::by_phase(memory.work)) {
        if (!has_key && phase == kSigning) continue;
        results::Row row;
        model::estimate_memory(work, model::Pricing(setup), row);
        need.peak = std::max(need.peak, row.heap_peak.value_or(0));
        need.largest = std::max(need.largest, row.heap_largest.value_or(0));
        total = std::max(total, row.heap_peak.value_or(0) + packets_in(phase, trial.report, scene));
    }
    need.network = total - need.peak;
    return need;
}

// `lacking` is 0 if nothing can be freed.
std::string ways_to_save(uint64_t lacking, const Scene& scene) {
    const sdk::Project& project = scene.project();
    const Connection& connection = scene.connection();
    std::vector<std::string> ways{lacking == 0 ? "Use less"
                                               : fmt::format("Free {} more, to have {}",
                                                             results::bytes_in_words(lacking),
                                                             kMarginInWords)};
    const SharedChain& parsed =
        connection.trusted ? connection.trusted : scene.situation.idle_authorities;
    if (connection.trust == Trust::pem && parsed && parsed->size() > 1) {
        ways.push_back(fmt::format(
            "give the device only the CA that it needs, in place of these {}", parsed->size()));
    }
    const auto lines = project.lines_to_turn_on("MBEDTLS_DYNAMIC_BUFFER");
    if (lines && !lines->empty() && !has_psram_for_tls(project))
        ways.push_back("set " + listed(*lines, "and"));
    return fmt::format("{}.", fmt::join(ways, "; or "));
}

Reasons judge_against_chip(const HeapNeed& need, const Scene& scene) {
    const results::Chip& chip = scene.project().chip();
    if (need.total() < kMuchHeap) return {};
    const std::string needs =
        "The handshake needs " + results::bytes_in_words(need.total()) + " of heap";
    if (need.total() + kSystemBytes <= chip.ram_kib * 1024ULL)
        return {{warning, "heap", needs + ", which few products have.",
                 "Say what is free, with --heap."}};
    return {{no, "heap", fmt::format("{}, more than an {} has free.", needs, chip.name),
             ways_to_save(0, scene)}};
}

}  // namespace

HeapNeed heap_need(const runner::Trial& trial, const Scene& scene) {
    const sdk::Project& project = scene.project();
    const Buffers fixed = fixed_buffers(project);
    const bool is_dynamic = project.is_on("MBEDTLS_DYNAMIC_BUFFER");
    const uint64_t buffers = is_dynamic ? 0 : fixed.both();
    HeapNeed need = in_handshake(trial, scene);
    const uint64_t beside = kSocketBytes + (is_dynamic ? 0 : kRoundingOfBuffers);
    need.peak += beside + (need.open - fixed.both()) / kBytesForEachOfAllocators;
    if (!project.is_on("MBEDTLS_SSL_PROTO_TLS1_3")) need.peak -= kMembersForTls13;
    need.open = need.open + beside + buffers - fixed.both();
    if (scene.connection().key_place == KeyPlace::ds && scene.shown() != nullptr) {
        // The rehearsal has parsed the key's numbers, and kept more of its length from signing.
        const uint64_t length = key_type_of(scene.shown()).rsa_bits / 8;
        need.peak -= 5 * length;
        need.open -= 8 * length;
    }
    if (is_dynamic)
        need.largest_reading = dynamic_buffer_for(fixed.input - kBufferOverhead + kExpansion);
    if (has_psram_for_tls(project)) {
        const uint64_t internal = trial.report.context_size + kSocketBytes;
        need = {.peak = internal + 2 * kPacketBufferBytes,  // The AES driver's copies, for DMA.
                .largest = trial.report.context_size,
                .network = need.network,
                .open = internal,
                .external = need.peak - internal};
    }
    need.reading = std::max(need.open, need.external == 0 ? 0 : need.peak) + need.largest_reading +
                   (project.setup().segments_to_receive + 1) * kPacketBufferBytes;
    return need;
}

Reasons judge_heap(const HeapNeed& need, const HeapLeft& left, const Scene& scene) {
    Reasons reasons = left.free == 0 ? judge_against_chip(need, scene) : Reasons();
    const uint64_t comfortable = with_margin(need.total());
    const std::string has = fmt::format(
        "The handshake needs {} of {}heap, and {} is free.", results::bytes_in_words(need.total()),
        need.external == 0 ? "" : "internal ", results::bytes_in_words(left.free));
    if (left.free >= comfortable) {
        reasons.push_back({fine, "heap", has});
    } else if (left.free >= need.total()) {
        reasons.push_back({warning, "heap", has + " That leaves little for fragments.",
                           ways_to_save(comfortable - left.free, scene)});
    } else if (left.free != 0) {
        reasons.push_back({no, "heap", has, ways_to_save(comfortable - left.free, scene)});
    }
    if (left.free >= need.total() && left.free < need.reading) {
        reasons.push_back(
            {warning, "heap",
             fmt::format("If the server sends records of full length, reading them takes {}.",
                         results::bytes_in_words(need.reading))});
    }

    if (left.largest_block == 0) return reasons;
    const std::string block = fmt::format("It needs {} in one block, and the largest has {}.",
                                          results::bytes_in_words(need.largest),
                                          results::bytes_in_words(left.largest_block));
    const bool is_dynamic = scene.project().is_on("MBEDTLS_DYNAMIC_BUFFER");
    if (left.largest_block >= need.largest && left.largest_block < need.largest_reading) {
        reasons.push_back({warning, "block",
                           block + fmt::format(" A record of full length would need {}.",
                                               results::bytes_in_words(need.largest_reading))});
        return reasons;
    }
    reasons.push_back(
        left.largest_block >= need.largest
            ? Reason{fine, "block", block}
            : Reason{no, "block", block,
                     is_dynamic ? "Connect before the heap is in pieces."
                                : fmt::format("Connect before the heap is in pieces, or lower "
                                              "CONFIG_{} if the server's records allow it.",
                                              scene.project().buffer_option("IN"))});
    return reasons;
}

}  // namespace espbench::advice
