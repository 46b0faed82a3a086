// A log as terminals, web pages and accidents leave it.
#include <cmath>

#include <fmt/core.h>

#include "results/terminal_text.hpp"
#include "support/imported.hpp"
#include "support/property.hpp"

namespace espbench::test {
namespace {

rc::Gen<std::string> any_fixture() {
    return rc::gen::element<std::string>("logs/wolfcrypt.txt", "logs/wolfcrypt.csv",
                                         "logs/mbedtls.txt", "logs/openssl.txt", "results-v1.json");
}

template <class Number>
Number any_in(Number low, Number high) {
    return *rc::gen::resize(100, rc::gen::inRange(low, high));
}

std::string everything(const std::string& log) {
    std::string text;
    for (const ResultFile& file : imported_from(log).runs) text += results::to_json_text(file);
    return text;
}

std::string with_each_line(std::string_view text, const auto& change) {
    std::string changed;
    while (!text.empty()) changed += change(std::string(take_until(text, '\n'))) + '\n';
    return changed;
}

TEST(Import, WhatAWebPageDoesToSpacesChangesNothing) {
    for (const char* name :
         {"logs/wolfcrypt.txt", "logs/wolfcrypt.csv", "logs/mbedtls.txt", "logs/openssl.txt"}) {
        const std::string log = fixture(name);
        std::string squeezed = log;
        while (squeezed.find("  ") != std::string::npos) squeezed = replaced(squeezed, "  ", " ");
        for (const std::string& pasted : {squeezed, replaced(log, " ", "\xc2\xa0")}) {
            EXPECT_EQ(everything(pasted), everything(log)) << name;
            EXPECT_EQ(imported_from(pasted).unmapped.size(), imported_from(log).unmapped.size())
                << name;
        }
    }
}

TEST(Import, ReadsCarriageReturnsAmongLineFeeds) {
    const std::string log = fixture("logs/wolfcrypt.txt");
    EXPECT_EQ(everything(replaced(log, "\n", "\r") + '\n'), everything(log));
}

TEST(TerminalText, ReadsPowerShellsUtf16) {
    using namespace std::string_literals;
    EXPECT_EQ(results::as_printed("\xff\xfe"
                                  "a\0\xb5\0\r\0\n\0"s),
              "a\xc2\xb5\n");
}

RC_GTEST_PROP(Import, WhatATerminalAddsChangesNothing, ()) {
    const std::string clean = fixture(*any_fixture());
    const auto stamp = *rc::gen::element<std::string>(
        "", "[12:34:56] ", "12:34:56.789 -> ", "12:34:56.789 > ", "[2026-01-02 03:04:05.678] ",
        "2026-01-02T03:04:05.1234567Z ", "2026-01-02 03:04:05 ", "Jan  2 03:04:05 ",
        "[Fri Jan 02 03:04:05.678 2026] ", "[   12.345678] ", "[0.100000 0.000100] ");
    const auto colour = *rc::gen::element<std::string>("", "\x1b[0;32m", "\x1b[0m\x1b[K");
    const auto line_end = *rc::gen::element<std::string>("", "\r", "\r\r");
    const std::string captured = with_each_line(
        clean, [&](const std::string& line) { return stamp + colour + line + colour + line_end; });
    RC_ASSERT(everything(*rc::gen::element<std::string>("", "\xef\xbb\xbf") + captured) ==
              everything(clean));
}

RC_GTEST_PROP(Import, WrappingChangesNoFigure, ()) {
    const std::string clean = fixture(*any_fixture());
    const auto width = any_in<std::size_t>(80, 120);
    const std::string wrapped = with_each_line(clean, [&](std::string line) {
        for (std::size_t at = width; at < line.size(); at += width + 1) line.insert(at, "\n");
        return line;
    });
    RC_ASSERT(medians(wrapped) == medians(clean));
}

RC_GTEST_PROP(Import, ALogThatIsCutAnywhereGivesAComplaintOrTrueFigures, ()) {
    const std::string clean = fixture(*any_fixture());
    const std::string cut = clean.substr(0, any_in<std::size_t>(0, clean.size()));
    if (!complaint_about_log(cut).empty()) return;
    const CostsById whole = medians(clean);
    for (const ResultFile& file : imported_from(cut).runs)
        RC_ASSERT(std::ranges::includes(whole, medians(file)));
}

RC_GTEST_PROP(Import, DamageGivesAComplaintOrAFileThatLoads, ()) {
    std::string log = fixture(*any_fixture());
    log.replace(any_in<std::size_t>(0, log.size()), any_in<std::size_t>(0, 8),
                *rc::gen::element<std::string>("", "0", ".", ",", "\n", "\"", "\xff", "\x1b[",
                                               std::string(400, '9')));
    if (!complaint_about_log(log).empty()) return;
    for (const ResultFile& file : imported_from(log).runs)
        RC_ASSERT(results::from_json_text(results::to_json_text(file)).rows.size() ==
                  file.rows.size());
}

RC_GTEST_PROP(Import, EachBenchmarksLineGivesBackTheCostThatItWasPrintedFrom, ()) {
    const double nanoseconds = any_in(1'000, 10'000'000);
    const double kibibytes = 1e9 / nanoseconds;
    const std::string log = *rc::gen::element(
        fmt::format("SHA-256 {:9.0f} KiB took 1.000 seconds, {:8.3f} KiB/s\n", kibibytes,
                    kibibytes),
        fmt::format("(block bytes 1024, \nAlgorithm,MB/s,Cycles per byte,\nSHA-256,{:f},{:f},\n",
                    kibibytes / 1024, nanoseconds / 1024),
        fmt::format("  SHA-256                  :  {:9.2f} KiB/s,  1 cycles/byte\n", kibibytes),
        fmt::format("type  1024 bytes\nsha256 {:11.2f}k\n", kibibytes * 1.024));
    RC_ASSERT(std::abs(medians(log).at("crypto.hash.sha256/1024") / nanoseconds - 1) < 1e-4);
}

}  // namespace
}  // namespace espbench::test
