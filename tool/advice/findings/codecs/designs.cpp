#include "advice/findings/codecs/designs.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "advice/check/datasheets.hpp"
#include "advice/findings/codecs/scaling.hpp"

namespace espbench::advice::findings::codecs {
namespace {

// The figures of the air are the same for every chip.
Bounded figure_of_the_air(std::string_view name) {
    return datasheet_figure(name, results::find_chip("esp32")).figure;
}

std::optional<MessageDesign> compressed(MessageDesign design, const Rows& rows,
                                        const results::Run& run) {
    BySize costs;
    BySize sizes;
    for (const Row* row : rows) {
        costs.add(row->traits.size, bounded_cost(*row, run));
        sizes.add(row->traits.size, results::within(encoded_size(*row), 0));
    }
    const auto size = sizes.at(design.bytes);
    if (!size) return std::nullopt;
    design.name = "JSON + " + format_of(*rows.front());
    design.parts[compression] = costs.at(design.bytes);
    design.bytes = std::ceil(size->value);
    design.is_plain_json = false;
    return design;
}

void add_payloads(Load load, const Figures& figures, MessageDesigns& designs) {
    const Rows rows = encoders(figures, load);
    for (const Row* row : rows) {
        const MessageDesign plain{with_library(*row),
                                  {bounded_cost(*row, figures.run())},
                                  encoded_size(*row),
                                  row == json_among(rows)};
        designs.all.push_back(plain);
        designs.rows.push_back(row);
        // Only JSON was compressed.
        if (!plain.is_plain_json) continue;
        for (const std::string& algorithm : compressors(figures)) {
            const Rows packing = compressions(figures, algorithm);
            const auto design = compressed(plain, packing, figures.run());
            if (!design) continue;
            designs.all.push_back(*design);
            designs.rows.insert(designs.rows.end(), packing.begin(), packing.end());
        }
    }
}

// `head` is that of the measured messages, whose lengths take two bytes. A short one's takes fewer
// (RFC 6455 §5.2, MQTT 3.1.1 §2.2.3).
double head_for(std::string_view protocol, double head, double payload) {
    constexpr double kMqttFixedHeader = 3;
    if (protocol == "websocket") return payload < 126 ? head - 2 : head;
    return payload + head - kMqttFixedHeader < 128 ? head - 1 : head;
}

// It changes nothing unless the protocol's rows can price every design.
bool add_frames(const char* protocol, const char* name, const Figures& figures,
                MessageDesigns& designs) {
    const Row* reading = json_among(encoders(figures, kReading));
    BySize costs;
    double head = 0;
    Rows used;
    for (const Row* row : library_rows(figures, {.protocol = protocol, .action = "encode"})) {
        // A row with no size carries one reading in JSON.
        double payload = row->traits.size;
        if (payload == 0 && reading != nullptr) payload = encoded_size(*reading);
        if (payload == 0 || payload > encoded_size(*row) ||
            (!used.empty() && row->provider != used.front()->provider))
            continue;
        costs.add(payload, bounded_cost(*row, figures.run()));
        head = std::max(head, encoded_size(*row) - payload);
        used.push_back(row);
    }
    const auto is_priced = [&](const MessageDesign& each) {
        return costs.at(each.bytes).has_value();
    };
    if (used.empty() || !std::ranges::all_of(designs.all, is_priced)) return false;
    for (MessageDesign& design : designs.all) {
        design.parts[framing] = costs.at(design.bytes);
        design.bytes += head_for(protocol, head, design.bytes);
    }
    designs.frame = fmt::format("{} ({})", name, used.front()->provider);
    designs.rows.insert(designs.rows.end(), used.begin(), used.end());
    return true;
}

void add_records(const Figures& figures, MessageDesigns& designs) {
    BySize costs;
    for (const Row* row : figures.rows()) {
        const std::uint32_t size = row->traits.size;
        if (size == 0 || row != figures.row(cases::sealing("aes128-gcm", size))) continue;
        costs.add(size, bounded_cost(*row, figures.run()));
        designs.rows.push_back(row);
    }
    for (MessageDesign& design : designs.all) {
        const double records = std::ceil(design.bytes / static_cast<double>(bytes_in_a_record()));
        if (const auto each = costs.at(design.bytes / records))
            design.parts[encryption] = scaled_by(*each, records);
        design.bytes += records * kRecordOverhead;
    }
    std::erase_if(designs.all, [](const MessageDesign& each) { return !each.parts[encryption]; });
}

}  // namespace

Bounded MessageDesign::total() const {
    Bounded sum;
    for (const std::optional<Bounded>& part : parts) sum = sum + part.value_or(Bounded{});
    return sum;
}

MessageDesigns designs_for(Load load, const Figures& figures) {
    MessageDesigns designs;
    if (!figures.has_times()) return designs;
    add_payloads(load, figures, designs);
    if (!add_frames("mqtt", "an MQTT PUBLISH", figures, designs))
        add_frames("websocket", "a WebSocket message", figures, designs);
    add_records(figures, designs);
    const double rate = air_of(figures.run()).bits_per_s;
    for (MessageDesign& design : designs.all)
        design.parts[air] = scaled_by(figure_of_the_air("link_stretch"), 8e9 * design.bytes / rate);
    return designs;
}

Air air_of(const results::Run& run) {
    const auto measured = results::find_named(run.link, "send_bytes_per_s");
    if (run.evidence == Evidence::silicon && measured >= 1.0) return {8 * *measured, true};
    return {1e6 * figure_of_the_air("wifi_mbit").value, false};
}

std::uint64_t bytes_in_a_record() {
    static const std::uint64_t bytes = sdk::default_number("MBEDTLS_SSL_OUT_CONTENT_LEN");
    return bytes;
}

}  // namespace espbench::advice::findings::codecs
