// The pattern, the chunks and the settings' grammars.
#include <set>

#include <fmt/format.h>

#include "core/access_settings.hpp"
#include "core/endless_pattern.hpp"
#include "core/ethernet_settings.hpp"
#include "core/filter.hpp"
#include "protocols/http/chunked.hpp"
#include "support/property.hpp"
#include "support/scripted_stream.hpp"

namespace espbench::test::links {
namespace {

std::vector<std::uint8_t> pattern_from(std::uint32_t position, std::size_t size) {
    std::vector<std::uint8_t> bytes(size);
    EndlessPattern(position).fill(bytes);
    return bytes;
}

RC_GTEST_PROP(EndlessPattern, IsTheSameInAnyPieces, (std::uint32_t start, bool wraps)) {
    if (wraps) start = UINT32_MAX - start % 64;
    const auto whole = pattern_from(start, 200);
    const auto split = *rc::gen::inRange<std::size_t>(0, whole.size());
    std::vector<std::uint8_t> pieces(whole.size());
    EndlessPattern writer(start);
    writer.fill(MutableBytes(pieces).first(split));
    writer.fill(MutableBytes(pieces).subspan(split));
    RC_ASSERT(pieces == whole);
    EndlessPattern reader(start);
    RC_ASSERT(reader.match(Bytes(whole).first(split)) == split);
    RC_ASSERT(reader.match(Bytes(whole).subspan(split)) == whole.size() - split);
}

RC_GTEST_PROP(EndlessPattern, StopsAtTheFirstWrongByte, (std::uint32_t start)) {
    auto bytes = pattern_from(start, *rc::gen::inRange<std::size_t>(1, 100));
    const auto place = *rc::gen::inRange<std::size_t>(0, bytes.size());
    bytes[place] ^= *rc::gen::nonZero<std::uint8_t>();
    EndlessPattern reader(start);
    RC_ASSERT(reader.match(bytes) == place);
    RC_ASSERT(reader.position() == static_cast<std::uint32_t>(start + place));
}

TEST(EndlessPattern, NoTwoBuffersOfASustainedStreamStartAlike) {
    std::set<std::vector<std::uint8_t>> starts;
    for (std::uint32_t position = 0; position < 200'000'000; position += 4096)
        ASSERT_TRUE(starts.insert(pattern_from(position, 4)).second) << position;
}

TEST(ChunkedPost, EachChunkIsOneWrite) {
    ScriptedStream stream("HTTP/1.1 204 No Content\r\n\r\n");
    std::array<std::uint8_t, 26 + http::ChunkedPost::kFraming> buffer{};
    http::ChunkedPost post(stream, buffer);
    must(post.begin("logger.example", "/data"));
    std::ranges::fill(post.data(), 'x');
    must(post.send());
    EXPECT_EQ(must(post.finish([](Bytes /*piece*/) {})).status, 204U);
    EXPECT_THAT(stream.writes,
                ElementsAre("POST /data HTTP/1.1\r\nHost: logger.example\r\nContent-Type: "
                            "application/octet-stream\r\nTransfer-Encoding: chunked\r\n\r\n",
                            "1a\r\n" + std::string(26, 'x') + "\r\n", "0\r\n\r\n"));
}

TEST(LinksFilter, IsBothSectionsWithoutTheSustainedStreams) {
    EXPECT_TRUE(is_selected("links", "link.relay/16384", Effort::heavy));
    EXPECT_TRUE(is_selected("Links", "ota.https/262144", Effort::heavy));
    EXPECT_FALSE(is_selected("links", "https.get.new/1024", Effort::heavy));
    EXPECT_FALSE(is_selected("links", "link.sustained.send/200000000", Effort::lengthy));
}

std::vector<int> distinct_pins(std::size_t count) {
    return *rc::gen::unique<std::vector<int>>(count, rc::gen::resize(100, rc::gen::inRange(0, 64)));
}

// In any order, letter case and spelling.
std::string spell(const std::string& controller, std::vector<std::string> items) {
    std::string text = controller;
    while (!items.empty()) {
        const auto item = items.begin() + *rc::gen::inRange<std::ptrdiff_t>(0, std::ssize(items));
        text += *rc::gen::element(",", " ", ", ", "\t") + *item;
        items.erase(item);
    }
    if (*rc::gen::arbitrary<bool>())
        std::ranges::transform(text, text.begin(),
                               [](char each) { return static_cast<char>(std::toupper(each)); });
    return text;
}

std::string pair(const char* signal, int pin) {
    return fmt::format("{}={}{}", signal, *rc::gen::element("", "gpio"), pin);
}

RC_GTEST_PROP(EthernetWiring, AW5500IsReadAsItWasSpelt, (bool has_interrupt, bool has_reset)) {
    const auto pins = distinct_pins(6);
    EthernetWiring meant{.controller = EthernetController::w5500};
    std::vector items{pair("sck", meant.sck = pins[0]), pair("mosi", meant.mosi = pins[1]),
                      pair("miso", meant.miso = pins[2]), pair("cs", meant.cs = pins[3])};
    if (has_interrupt) items.push_back(pair("int", meant.interrupt = pins[4]));
    if (has_reset) items.push_back(pair("reset", meant.reset = pins[5]));
    RC_ASSERT(must(parse_ethernet_wiring(spell("w5500", items))) == meant);

    // No needed signal may be missing, and no GPIO serve twice.
    const auto victim = *rc::gen::inRange<std::size_t>(0, 4);
    const std::string signal = items[victim].substr(0, items[victim].find('='));
    items[victim] = pair(signal.c_str(), pins[(victim + 1) % 4]);
    RC_ASSERT(!parse_ethernet_wiring(spell("w5500", items)));
    items[victim].clear();
    RC_ASSERT(!parse_ethernet_wiring(spell("w5500", items)));
}

RC_GTEST_PROP(EthernetWiring, AMacIsReadAsItWasSpelt, (bool makes_clock, bool has_data_pins)) {
    const auto pins = distinct_pins(10);
    EthernetWiring meant{.controller = EthernetController::emac};
    meant.phy_address = pins[0] % 32;  // Often the number of a GPIO as well.
    std::vector items{pair("mdc", meant.mdc = pins[0]), pair("mdio", meant.mdio = pins[1]),
                      pair("power", meant.power = pins[2]),
                      fmt::format("phy={}", meant.phy_address),
                      makes_clock ? pair("clock-out", meant.clock_out = pins[3])
                                  : pair("clock-in", meant.clock_in = pins[3])};
    constexpr std::array kData{"tx-en", "txd0", "txd1", "crs-dv", "rxd0", "rxd1"};
    for (std::size_t i = 0; has_data_pins && i < kData.size(); ++i)
        items.push_back(pair(kData[i], meant.rmii[i] = pins[4 + i]));
    RC_ASSERT(must(parse_ethernet_wiring(spell("emac", items))) == meant);
}

RC_GTEST_PROP(EthernetWiring, WhateverPassesHasItsPinsAndNoneTwice, (bool is_w5500)) {
    const auto word = rc::gen::element<std::string>(
        ",sck=", ",cs=", ",int=", ",reset=", ",phy=", ",clock-out=", ",mdc=", "1", "2", "63", "64",
        "-1", "256", "gpio", "=", ",", " ", "\xff", std::string(300, '0'));
    std::string text = is_w5500 ? "w5500,sck=1,mosi=2,miso=3,cs=4" : "emac,mdc=1,mdio=2,clock-in=3";
    for (const auto& each : *rc::gen::resize(4, rc::gen::container<std::vector<std::string>>(word)))
        text += each;
    const auto wiring = parse_ethernet_wiring(text);
    if (!wiring) return;
    std::multiset pins{wiring->sck,   wiring->mosi,      wiring->miso,     wiring->cs,
                       wiring->reset, wiring->interrupt, wiring->mdc,      wiring->mdio,
                       wiring->power, wiring->clock_in,  wiring->clock_out};
    pins.erase(kNoPin);
    RC_ASSERT(pins.size() >= (is_w5500 ? 4U : 3U));
    for (const int pin : pins) RC_ASSERT(pin >= 0 && pin < 64 && pins.count(pin) == 1U);
    RC_ASSERT(wiring->phy_address < 32);
}

RC_GTEST_PROP(SpiClocks, AListPassesIfItsClocksAreDistinctFewAndInRange, ()) {
    const auto asked = *rc::gen::resize(
        14, rc::gen::container<std::vector<int>>(rc::gen::resize(100, rc::gen::inRange(-1, 83))));
    const auto clocks = parse_spi_clocks(fmt::format("{}", fmt::join(asked, ", ")));
    RC_ASSERT(static_cast<bool>(clocks) ==
              (std::set(asked.begin(), asked.end()).size() == asked.size() && asked.size() <= 12 &&
               std::ranges::all_of(asked, [](int mhz) { return mhz >= 1 && mhz <= 80; })));
    if (clocks) RC_ASSERT(std::ranges::equal(*clocks, asked.empty() ? std::vector{20} : asked));
}

TEST(EthernetSettings, AMistakeIsRefusedWhenItIsSet) {
    const auto complaint = [](std::string_view name, std::string_view value) {
        const auto all = setting::access_settings();
        return error_of(std::ranges::find(all, name, &setting::AccessSetting::name)->check(value));
    };
    EXPECT_EQ(complaint("ethernet", "emac mdc=23 mdio=18 clock-in=0 phy=0"), "");
    for (const auto& [value, expected] :
         {std::pair{"lan8720", "starts with w5500 or emac"},
          {" ", "starts with w5500 or emac"},
          {"w5500,sck=6,mosi=7,miso=2,cs=10,phy=1", "this bus lacks"},
          {"emac,mdc=23,mdio=18", "clock-in or clock-out"},
          {"emac,mdc=23,mdio=18,clock-in=0,phy=32", "0 to 31"},
          {"emac,mdc=23,mdio=18,clock-in=0,phy=1,phy=1", "twice"},
          {"emac,mdc=23,mdio=18,clock-in=0,txd0=1", "or none"}}) {
        EXPECT_THAT(complaint("ethernet", value), HasSubstr(expected));
    }
    for (const char* value : {"26.7", "20MHz", "0", "276"})
        EXPECT_THAT(complaint("ethernet-mhz", value), HasSubstr("whole number of MHz")) << value;
}

}  // namespace
}  // namespace espbench::test::links
