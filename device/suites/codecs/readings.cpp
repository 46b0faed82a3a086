#include "suites/codecs/readings.hpp"

#include <algorithm>
#include <utility>

#include "core/function_ref.hpp"
#include "core/pattern.hpp"
#include "core/text.hpp"

namespace espbench::suites {
namespace {

using codecs::Reading;

// Counts all that it is given, and keeps what fits.
class Page final : public Writer {
public:
    explicit Page(MutableBytes room) : room_(room) {}

    void write(std::string_view text) override {
        if (size_ + text.size() <= room_.size())
            std::ranges::copy(bytes_of(text), room_.subspan(size_).begin());
        size_ += text.size();
    }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    MutableBytes room_;
    std::size_t size_ = 0;
};

Result<Buffer> written_by(FunctionRef<void(Writer&)> write) {
    Page measure({});
    write(measure);
    Buffer text = EB_TRY(Buffer::zeroed(measure.size()));
    Page page(text);
    write(page);
    return text;
}

// `field` gets each name and value, and whether that is a string.
void list_fields(const Reading& reading,
                 FunctionRef<void(std::string_view, std::string_view, bool)> field) {
    using Number = Text<15>;
    field("device", reading.device.data(), true);
    field("seq", Number(reading.seq), false);
    field("time", Number(reading.time), false);
    field("temp", Number(Decimal{reading.temp, 2}), false);
    field("humidity", Number(Decimal{reading.humidity, 1}), false);
    field("pressure", Number(reading.pressure), false);
    field("rssi", Number(reading.rssi), false);
    field("alarm", reading.alarm ? "true" : "false", false);
}

}  // namespace

// Its fractions are quarters and halves, which every format holds exactly. They are never whole, so
// that JSON always has their decimals.
Result<Array<Reading>> make_readings(std::size_t count) {
    constexpr std::size_t kSensors = 4;
    auto readings = EB_TRY(Array<Reading>::zeroed(count));
    const Buffer noise = EB_TRY(Buffer::zeroed(kSensors * count));
    fill_with_pattern(noise, Pattern::message);
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint8_t* const sensor = &noise[kSensors * i];
        readings[i] = {.seq = 1000 + i,
                       .time = 1'800'000'000 + 60 * i,
                       .temp = 19.25F + static_cast<float>(sensor[0] % 8) / 2,
                       .humidity = 41.5F + static_cast<float>(sensor[1] % 16),
                       .pressure = 101'200U + sensor[2],
                       .rssi = -58 - sensor[3] % 16,
                       .alarm = i % 25 == 24};
        name_device(readings[i], "boiler-07");
    }
    return readings;
}

Result<Buffer> as_json(std::span<const Reading> readings) {
    return written_by([&](Writer& out) {
        const bool is_list = readings.size() > 1;
        for (const Reading& reading : readings) {
            if (is_list) out.print(&reading == readings.data() ? '[' : ',');
            char before = '{';
            list_fields(reading, [&](std::string_view name, std::string_view value, bool is_text) {
                const std::string_view quote = is_text ? "\"" : "";
                out.print(std::exchange(before, ','), '"', name, "\":", quote, value, quote);
            });
            out.print('}');
        }
        if (is_list) out.print(']');
    });
}

Result<Buffer> as_xml(std::span<const Reading> readings) {
    return written_by([&](Writer& out) {
        out.print("<readings>");
        for (const Reading& reading : readings) {
            out.print("<reading");
            list_fields(reading, [&](std::string_view name, std::string_view value, bool /*text*/) {
                out.print(' ', name, "=\"", value, '"');
            });
            out.print("/>");
        }
        out.print("</readings>");
    });
}

Result<Buffer> json_reading() {
    return as_json(EB_TRY(make_readings(1)));
}

Result<Buffer> json_of_size(std::size_t size) {
    constexpr std::size_t kShortestReading = 100;
    const Buffer batch = EB_TRY(as_json(EB_TRY(make_readings(size / kShortestReading + 2))));
    return Buffer::copy_of(batch.first(size));
}

}  // namespace espbench::suites
