#include <fmt/core.h>

#include "core/filter.hpp"
#include "core/storage_settings.hpp"
#include "support/expect.hpp"
#include "support/property.hpp"

namespace espbench::test {
namespace {

TEST(StorageSettings, ACardIsReadHoweverItIsTyped) {
    for (const char* text :
         {"spi,sck=6,mosi=7,miso=2,cs=10", " SPI cs=GPIO10, MISO=2  mosi=7,sck=6,"}) {
        const CardWiring card = must(parse_card(text));
        EXPECT_THAT((std::array{card.clock, card.command, card.data[0], card.select}),
                    ElementsAre(6, 7, 2, 10));
        EXPECT_EQ(card.bus(), "sdspi");
    }
    const CardWiring wide = must(parse_card("sdmmc,clk=14,cmd=15,d0=2,d1=4,d2=12,d3=13"));
    EXPECT_THAT(wide.data, ElementsAre(2, 4, 12, 13));
    EXPECT_EQ(wide.bus(), "sdmmc");
    EXPECT_EQ(must(parse_card("sdmmc clk=43 cmd=44 d0=39 ldo=4")).regulator, 4);
}

TEST(StorageSettings, AFaultIsNamed) {
    EXPECT_THAT(error_of(parse_card("sck=6")), HasSubstr("starts with spi or sdmmc"));
    EXPECT_THAT(error_of(parse_card("spi,sck=6,mosi=7,miso=2")),
                AllOf(HasSubstr("sck, mosi, miso and cs"), HasSubstr("no GPIO")));
    EXPECT_THAT(error_of(parse_card("sdmmc,clk=14,cmd=15,d0=2,d1=4")), HasSubstr("d1 to d3"));
    for (const char* clocks : {"0", "51", "20MHz", "2.5", "1,2,3,4,5,6,7,8,9"})
        EXPECT_THAT(error_of(parse_card_clocks(clocks)), HasSubstr("from 1 to 50")) << clocks;
    EXPECT_THAT(error_of(parse_media("card,spiffs")), HasSubstr("flash-littlefs or all"));
}

TEST(StorageSettings, ClocksKeepTheirOrderAndComeOnce) {
    const auto clocks = [](const char* text) {
        const CardClocks read = must(parse_card_clocks(text));
        return std::vector<int>(read.begin(), read.end());
    };
    EXPECT_THAT(clocks(""), ElementsAre(20));
    EXPECT_THAT(clocks("20, 4,20 40"), ElementsAre(20, 4, 40));
    const MediaChoice choice = must(parse_media("Card, FLASH-littlefs"));
    EXPECT_THAT((std::array{choice.card, choice.flash_fat, choice.flash_littlefs}),
                ElementsAre(true, false, true));
}

RC_GTEST_PROP(StorageSettings, ACardThatIsTakenHasEachLineOnAPinOfItsOwn, ()) {
    std::string text = *rc::gen::element<std::string>("spi", "sdmmc");
    const auto signals = text == "spi" ? std::vector{"sck", "mosi", "miso", "cs"}
                                       : std::vector{"clk", "cmd", "d0", "d1", "d2", "d3"};
    for (const char* signal : signals) {
        if (*rc::gen::resize(100, rc::gen::inRange(0, 12)) != 0)
            text += fmt::format(",{}={}", signal, *rc::gen::resize(100, rc::gen::inRange(-2, 68)));
    }
    if (*rc::gen::arbitrary<bool>()) text += *rc::gen::resize(3, rc::gen::arbitrary<std::string>());
    const Result<CardWiring> card = parse_card(text);
    if (!card) return;
    std::vector<int> pins{card->clock, card->command, card->data[0]};
    if (card->is_spi) pins.push_back(card->select);
    if (card->data[1] != kNoPin) pins.insert(pins.end(), card->data.begin() + 1, card->data.end());
    std::ranges::sort(pins);
    RC_ASSERT(pins.front() >= 0 && pins.back() < 64);
    RC_ASSERT(std::ranges::adjacent_find(pins) == pins.end());
}

TEST(StorageSettings, ACaseOnRequestNeedsItsSectionNamed) {
    const auto selects = [](const char* filter) {
        return is_selected(filter, "storage.fat.read/64", Effort::on_request);
    };
    for (const char* filter : {"*", "*.fat", "s*"}) EXPECT_FALSE(selects(filter)) << filter;
    for (const char* filter : {"storage", "STORAGE.*.read"}) EXPECT_TRUE(selects(filter)) << filter;
}

}  // namespace
}  // namespace espbench::test
