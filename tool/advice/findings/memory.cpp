#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include "advice/findings/rules.hpp"
#include "advice/policy.hpp"
#include "results/codecs.hpp"
#include "results/words.hpp"

namespace espbench::advice::findings {
namespace {

using fmt::format;
using results::Row;
using Rows = std::vector<const Row*>;
using Size = std::optional<std::uint64_t> Row::*;

struct Use {
    const char* name;
    std::vector<Traits> opening;  // The rows that start from nothing.
    // The rows whose set-up holds the connection, so that their peak leaves it out.
    std::vector<Traits> when_open = {};
    Windows windows = {};
    bool has_tls_records = false;
    const char* left_out = "";  // A sentence on what no row counts.
    // A network takes a quarter of a chip's heap or more, so what was free before it says nothing
    // of the room for a connection.
    bool needs_network = true;
    const char* label = "";  // Of its decision.
};

// A client's connection, whatever protocol it carries.
Use client_over(const char* transport, const char* name) {
    return {.name = name,
            .opening = {{.role = Role::handshake, .transport = transport, .action = "connect"},
                        {.role = Role::capacity, .transport = transport},
                        {.role = Role::request, .transport = transport, .mode = "new"},
                        {.role = Role::request, .transport = transport, .mode = "resumed"}},
            .when_open = {{.role = Role::transfer, .transport = transport},
                          {.role = Role::request, .transport = transport, .mode = "keepalive"}},
            .has_tls_records = transport == std::string_view("tls")};
}

Use tls_client() {
    Use use = client_over("tls", "a TLS client's connection");
    use.label = kTlsHeap;
    return use;
}

std::vector<Traits> crypto_and_snmp() {
    std::vector<Traits> all{{.role = Role::request, .protocol = "snmp"}};
    for (std::size_t i = 0; i < kRoleNames.size(); ++i) {
        if (const Traits kind{static_cast<Role>(i)}; kind.is_primitive()) all.push_back(kind);
    }
    return all;
}

std::vector<Use> uses() {
    const std::uint64_t segment = sdk::default_number("LWIP_TCP_MSS");
    return {
        tls_client(),
        {.name = "a TLS server's connection",
         .opening = {{.role = Role::handshake, .transport = "tls", .action = "accept"}},
         .has_tls_records = true},
        client_over("dtls", "a DTLS client's connection"),
        {.name = "a plain HTTP connection",
         .opening =
             {{.role = Role::request, .protocol = "http", .transport = "tcp", .mode = "new"}},
         .when_open =
             {{.role = Role::request, .protocol = "http", .transport = "tcp", .mode = "keepalive"}},
         .left_out = "Your HTTP client's own buffers come on top."},
        // EAP sends a packet only when the last has been answered.
        {.name = "802.1X",
         .opening = {{Role::handshake, "eap"}},
         .windows = {segment, segment},
         .left_out = "The peer is espbench's own, not ESP-IDF's supplicant.",
         .label = "802.1X heap"},
        {.name = "joining Wi-Fi",
         .opening = {{Role::join}},
         .left_out = "What the driver takes when it starts comes on top."},
        {.name = "one crypto or SNMP operation",
         .opening = crypto_and_snmp(),
         .windows = {0, 0},
         .left_out = "Its key, context and data come on top.",
         .needs_network = false},
        {.name = "encoding or decoding one message",
         .opening = {{Role::codec}},
         .windows = {0, 0},
         .needs_network = false},
    };
}

Rows rows_matching(const Figures& figures, const std::vector<Traits>& patterns) {
    Rows rows;
    std::ranges::copy_if(figures.memory_rows(), std::back_inserter(rows), [&](const Row* row) {
        // A design takes one of those libraries, and their own findings give each one's heap.
        if (results::is_of_a_codec_library(*row)) return false;
        return std::ranges::any_of(
            patterns, [&](const Traits& pattern) { return row->traits.fits(pattern); });
    });
    return rows;
}

// Takes out the rows that failed, perhaps for want of memory, or have no peak, and names them.
void take_out_unknown(Rows& rows, std::vector<std::string>& unknown) {
    const auto is_unknown = [](const Row* row) {
        return row->status != Outcome::ok || !row->heap_peak;
    };
    for (const Row* row : rows) {
        if (is_unknown(row)) unknown.push_back(case_name(*row));
    }
    std::erase_if(rows, is_unknown);
}

// A device makes a full handshake before it can resume, and that needs more.
bool shows_a_first_connection(const Rows& opening) {
    return std::ranges::any_of(opening, [](const Row* row) {
        return row->heap_peak > 0U && !row->traits.mode.starts_with("resumed");
    });
}

// The greediest moment of a use.
struct Need {
    const Row* row;
    const Row* holder;  // The row whose connection is open meanwhile, or null.
    std::uint64_t packets;

    [[nodiscard]] std::uint64_t held() const {
        return holder != nullptr ? holder->heap_kept.value_or(0) : 0;
    }
    [[nodiscard]] std::uint64_t total() const {
        return held() + row->heap_peak.value_or(0) + packets;
    }
};

Need greatest_need(const Figures& figures, const Use& use, const Rows& opening,
                   const Rows& when_open) {
    // The firmware's heap hooks see lwIP's buffers too, and the model adds them.
    const bool counts_packets = results::is_of_a_chip(figures.run());
    std::vector<Need> needs;
    const auto add = [&](const Row* row, const Row* holder) {
        needs.push_back({row, holder, counts_packets ? 0 : packet_bytes(*row, use.windows)});
    };
    for (const Row* row : opening) add(row, nullptr);
    for (const Row* row : when_open) add(row, std::ranges::max(opening, {}, &Row::heap_kept));
    return std::ranges::max(needs, {}, &Need::total);
}

void add_size(Ground& ground, const char* label, const Row& row, std::uint64_t bytes) {
    if (bytes == 0) return;
    ground.bars.push_back({label, static_cast<double>(bytes), results::bytes_in_words(bytes)});
    if (std::ranges::count(ground.rows, row.id) == 0) ground.rows.push_back(row.id);
}

// Of rows that tie, the first is named.
std::uint64_t add_greatest(Ground& ground, const char* label, const Rows& rows, Size size) {
    const Row& row = *std::ranges::max(rows, {}, size);
    add_size(ground, label, row, (row.*size).value_or(0));
    return (row.*size).value_or(0);
}

void remark_on_room(Ground& ground, const results::Run& run, const Use& use,
                    std::uint64_t reserve) {
    const auto heap_free = use.needs_network ? run.heap_free_connected : run.heap_free;
    if (!heap_free) return;
    ground.remarks.push_back(
        format("The {} that were free {} are {} the reserve.", results::bytes_in_words(*heap_free),
               use.needs_network ? "with the network up" : "at the start",
               ratio_in_words(static_cast<double>(*heap_free) / static_cast<double>(reserve))));
}

std::optional<Finding> reservation(const Figures& figures, const Use& use) {
    Rows opening = rows_matching(figures, use.opening);
    Rows when_open = rows_matching(figures, use.when_open);
    std::vector<std::string> unknown;
    take_out_unknown(opening, unknown);
    take_out_unknown(when_open, unknown);
    if (!shows_a_first_connection(opening)) return std::nullopt;
    const Need need = greatest_need(figures, use, opening, when_open);
    const std::uint64_t reserve = with_margin(need.total());

    Ground ground{"The most that any case needs"};
    if (need.holder != nullptr) add_size(ground, "the open connection", *need.holder, need.held());
    add_size(ground, "peak", *need.row, need.row->heap_peak.value_or(0));
    add_size(ground, "packets (estimated)", *need.row, need.packets);
    Rows all{need.row};
    for (const Rows* rows : {&opening, &when_open})
        std::ranges::copy(*rows, std::back_inserter(all));
    if (need.holder == nullptr) add_greatest(ground, "kept afterwards", all, &Row::heap_kept);
    const std::uint64_t block =
        std::max(add_greatest(ground, "largest block", all, &Row::heap_largest),
                 std::min(need.packets, kPacketBufferBytes));
    // A PC's stack frames are not a chip's.
    if (figures.run().evidence != Evidence::host) add_greatest(ground, "stack", all, &Row::stack);
    ground.remarks.push_back(
        format("The reserve is {} and {}.", results::bytes_in_words(need.total()), kMarginInWords));
    remark_on_room(ground, figures.run(), use, reserve);
    if (!unknown.empty()) {
        ground.remarks.push_back(
            format("No figure for {}{}, which may need more.", unknown.front(),
                   unknown.size() == 1 ? "" : format(" and {} more", unknown.size() - 1)));
    }

    Phrase action =
        phrase("reserve ", unknown.empty() ? "" : "at least ", rounded_up(reserve), " of heap");
    if (block != 0) action.add(phrase(", ", rounded_up(block), " of it in one block"));
    const bool lacks_record_buffer = use.has_tls_records && block < kLongestRecord;
    return Finding{
        action,
        {ground},
        lacks_record_buffer
            ? "No case held a record of 16 KiB. If the peer sends one, that comes on top."
            : use.left_out};
}

}  // namespace

std::optional<Finding> tls_reservation(const Figures& figures) {
    return reservation(figures, tls_client());
}

std::vector<HeapQuestion> heap_questions() {
    std::vector<HeapQuestion> all;
    for (const Use& use : uses()) {
        all.push_back({use.label, [use](const Figures& figures) {
                           std::optional<Finding> finding = reservation(figures, use);
                           if (!finding) return finding;
                           finding->gist = finding->advice;
                           finding->advice = phrase("For ", use.name, ", ", finding->gist, ".");
                           return finding;
                       }});
    }
    return all;
}

Amount rounded_up(std::uint64_t bytes) {
    return {static_cast<double>(bytes),
            bytes < 1000 ? format("{} B", bytes) : format("{} kB", (bytes + 999) / 1000)};
}

}  // namespace espbench::advice::findings
