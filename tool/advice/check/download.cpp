#include "advice/check/download.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "advice/check/datasheets.hpp"
#include "advice/check/download_time.hpp"
#include "advice/check/flash_times.hpp"
#include "model/terms.hpp"
#include "results/words.hpp"
#include "support/sorting.hpp"

namespace espbench::advice {
namespace {

// esp_http_client has a buffer of 512 bytes each way, and esp_https_ota one of 1,024. As much again
// is assumed for their handles, headers and URL.
constexpr std::uint64_t kUpdateClientBytes = std::uint64_t{2} * (512 + 512 + 1024);
constexpr std::uint64_t kWidestUnscaledWindow = 65535;
constexpr double kLeastGainOfAnUpdate = 0.05;

// lwIP holds what the window allows, and no more packets than its mailbox has room for.
struct ReceiveWindow {
    std::uint64_t segment;
    std::uint64_t offered;
    std::uint64_t mailbox;
    std::uint64_t held;  // The packets that the heap already counts.

    explicit ReceiveWindow(const sdk::Project& project)
        : segment(std::max(project.number("LWIP_TCP_MSS"), 1U)),
          offered(project.number("LWIP_TCP_WND_DEFAULT")),
          mailbox(project.tcp_mailbox()),
          held(project.setup().segments_to_receive) {}

    [[nodiscard]] std::uint64_t bytes() const {
        return std::max(std::min(offered, mailbox * segment), segment);
    }
    [[nodiscard]] std::uint64_t segments_for(std::uint64_t bytes) const {
        return (bytes + segment - 1) / segment;
    }
};

// Wide enough for a whole record to arrive while the last is written, or else twice as wide.
Improvement wider_window(const ReceiveWindow& window, Transfer& transfer) {
    const std::uint64_t now = window.segments_for(window.bytes());
    const std::uint64_t wanted =
        window.bytes() < kLongestRecord ? window.segments_for(kLongestRecord) : 2 * now;
    const std::uint64_t segments =
        std::max(now, std::min(wanted, kWidestUnscaledWindow / window.segment));
    const std::uint64_t bytes = segments * window.segment;
    transfer.window = static_cast<double>(bytes);

    const std::uint64_t further = segments - std::min(segments, window.held);
    Improvement change{.topic = "window",
                       .title = "Widen TCP's window",
                       .saved_bytes = -static_cast<double>(further * kPacketBufferBytes)};
    if (window.offered < bytes)
        change.lines.push_back(fmt::format("CONFIG_LWIP_TCP_WND_DEFAULT={}", bytes));
    // ESP-IDF's help asks for two to spare, and allows 64.
    if (window.mailbox < segments) {
        change.lines.push_back(fmt::format("CONFIG_LWIP_TCP_RECVMBOX_SIZE={}",
                                           std::min<std::uint64_t>(segments + 2, 64)));
    }
    return change;
}

void find_ways_to_shorten(Download& download, const Transfer& transfer, const sdk::Project& project,
                          const HeapLeft& left) {
    const sdk::Setup setup = project.setup();
    const double whole = time_of_transfer(transfer, setup).whole.value;
    std::vector<Improvement>& changes = download.changes;
    const auto offer = [&](Improvement change, const Transfer& changed) {
        change.saved_ns = whole - time_of_transfer(changed, setup).whole.value;
        const double heap = static_cast<double>(download.heap.value_or(0)) - change.saved_bytes;
        const bool fits = change.saved_bytes == 0 || left.free == 0 ||
                          with_margin(static_cast<std::uint64_t>(heap)) <= left.free;
        const bool helps = fits && change.saved_ns >= kLeastGainOfAnUpdate * whole;
        if (helps) changes.push_back(std::move(change));
        return helps;
    };

    Transfer in_bulk = transfer;
    in_bulk.erases_in_bulk = project.value("SPI_FLASH_BYPASS_BLOCK_ERASE") != "y";
    Transfer best = transfer;
    best.erases_in_bulk = offer({.topic = "erase",
                                 .title = "Erase in bulk",
                                 .step = "Set bulk_flash_erase in esp_https_ota_config_t.",
                                 .price = "Other tasks stall for a third of a second at a time."},
                                in_bulk);
    Transfer widened = transfer;
    const Improvement window = wider_window(ReceiveWindow(project), widened);
    if (offer(window, widened)) best.window = widened.window;
    sort_by(changes, [](const Improvement& change) { return -change.saved_ns; });
    if (!changes.empty()) download.time_with_changes = time_of_transfer(best, setup).whole;
}

// Throws model::NoEstimate.
Transfer transfer_of(const Download& download, const Costs& costs, const sdk::Project& project) {
    if (download.link_bits_per_s.figure.value == 0)
        throw model::NoEstimate("this chip has no Wi-Fi, and no --link-rate was given");
    if (!costs.handshake || !costs.times.full)
        throw model::NoEstimate("the handshake's time is unknown");
    // TCP takes one, and so does the request.
    const double round_trips = 2 + costs.handshake->round_trips;
    return {.bytes = static_cast<double>(download.bytes),
            .link_bits_per_s = download.link_bits_per_s.figure.value,
            .round_trip_s = download.round_trip_s,
            .window = static_cast<double>(download.window),
            .handshake_ns =
                *costs.times.full + results::within(1e9 * round_trips * download.round_trip_s, 0),
            .record = price_record(costs.handshake->suite, project.setup()),
            .flash = download.flash};
}

std::uint64_t heap_of_update_alone(const HeapNeed& need) {
    return std::max(need.total(), need.reading) + kUpdateClientBytes;
}

Reason judge_heap_of_update(const HeapNeed& need, std::uint64_t free, const sdk::Project& project) {
    const std::uint64_t alone = heap_of_update_alone(need);
    const std::uint64_t beside = alone + need.open;
    const std::string text =
        fmt::format("An update needs {} of heap beside an open connection, and {} is free.",
                    results::bytes_in_words(beside), results::bytes_in_words(free));
    if (free >= with_margin(beside)) return {Reason::Weight::fine, "download", text};

    std::string fix =
        fmt::format("Free {} more, to have {}.",
                    results::bytes_in_words(with_margin(beside) - free), kMarginInWords);
    if (alone <= free && need.open != 0) {
        fix += fmt::format(" Or close the other connection first: alone it needs {}.",
                           results::bytes_in_words(alone));
    }
    const std::string dynamic = "MBEDTLS_DYNAMIC_BUFFER";
    if (project.missing_for(dynamic) == std::vector{dynamic} && need.external == 0)
        fix += " CONFIG_MBEDTLS_DYNAMIC_BUFFER=y frees an idle connection's buffers.";
    if (free < beside) return {Reason::Weight::no, "download", text, fix};
    return {Reason::Weight::warning, "download", text + " That leaves little for fragments.", fix};
}

Reason judge_block_of_update(const HeapNeed& need, std::uint64_t largest_block) {
    const std::uint64_t block = std::max(need.largest, need.largest_reading);
    const std::string text =
        fmt::format("An update needs {} in one block, and the largest has {}.",
                    results::bytes_in_words(block), results::bytes_in_words(largest_block));
    if (block <= largest_block) return {Reason::Weight::fine, "download", text};
    return {Reason::Weight::no, "download", text,
            "Update after a restart, before the heap is in pieces."};
}

// A handshake does not show how long the records of a file will be.
Reasons judge_buffer_of_update(const Download& download, const sdk::Project& project) {
    const std::string option = project.buffer_option("IN");
    const unsigned buffer = project.number(option);
    if (buffer >= kLongestRecord || buffer >= download.bytes) return {};
    return {{Reason::Weight::unknown, "download",
             fmt::format("Most servers send a file in records of {} bytes, and the update fails at "
                         "the first that is longer than this build's {}.",
                         kLongestRecord, buffer),
             fmt::format("Set CONFIG_{}={}, or make the server send shorter records.", option,
                         kLongestRecord)}};
}

Premise rate_of_link(const Usage& usage, const results::Chip& chip) {
    if (usage.link_bits_per_s) return given_figure(*usage.link_bits_per_s);
    if (!chip.has_wifi) return {};
    const Premise mbit = datasheet_figure("wifi_mbit", chip);
    return {scaled_by(mbit.figure, 1e6), mbit.basis};
}

}  // namespace

Reasons add_download(Costs& costs, const Usage& usage, const sdk::Project& project,
                     const HeapLeft& left, const results::ResultFile* board) {
    costs.download.reset();
    if (!usage.download_bytes) return {};
    Download download{.bytes = *usage.download_bytes,
                      .flash = flash_times(project.chip(), board),
                      .link_bits_per_s = rate_of_link(usage, project.chip()),
                      .round_trip_s = usage.round_trip_s(),
                      .window = ReceiveWindow(project).bytes()};
    Reasons reasons = judge_buffer_of_update(download, project);
    if (const auto& need = costs.heap) {
        download.heap = need->open + heap_of_update_alone(*need);
        if (left.free != 0) reasons.push_back(judge_heap_of_update(*need, left.free, project));
        if (left.largest_block != 0)
            reasons.push_back(judge_block_of_update(*need, left.largest_block));
    } else {
        reasons.push_back({Reason::Weight::unknown, "download",
                           "An update's heap is unknown, since the handshake's is."});
    }
    try {
        const Transfer transfer = transfer_of(download, costs, project);
        download.time = time_of_transfer(transfer, project.setup());
        find_ways_to_shorten(download, transfer, project, left);
    } catch (const model::NoEstimate& refusal) {
        reasons.push_back({Reason::Weight::unknown, "download",
                           fmt::format("An update's time cannot be told: {}.", refusal.what())});
    }
    costs.download = std::move(download);
    return reasons;
}

}  // namespace espbench::advice
