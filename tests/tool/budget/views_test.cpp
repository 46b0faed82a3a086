// A verdict in the terminal, JSON, Markdown, HTML and as a fragment.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include "made_up_verdict.hpp"
#include "report/advice.hpp"
#include "support/strings.hpp"

namespace espbench::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::size_t times_in(std::string_view text, std::string_view part) {
    std::size_t count = 0;
    for (std::size_t at = 0; (at = text.find(part, at)) != std::string_view::npos; ++at) ++count;
    return count;
}

advice::Verdict verdict_on_two_trusts() {
    advice::Verdict verdict = verdict_of({chip_that_says_yes("esp32c3", 500)});
    advice::ChipVerdict& chip = verdict.chips.front();
    chip.answer = advice::Answer::unknown;
    chip.trust = advice::Trust::pem;
    chip.trusts = {{advice::Trust::pem, advice::Answer::yes, chip.costs},
                   {advice::Trust::bundle, advice::Answer::no, costs_of(600, 0.2)}};
    return verdict;
}

TEST(VerdictText, SaysTheAnswerThenWhatIsWrongThenTheRest) {
    const std::string text = report::as_text(crowded_verdict());
    EXPECT_THAT(text,
                StartsWith("Verdict    yes on the esp32; yes on the esp32s3; no on the esp32c3; "
                           "yes on the esp32c6. Not checked: dates (no clock).\n"
                           "no         esp32c3: Example Root"));
    std::size_t at = 0;
    for (const char* next :
         {"Fix: Set CONFIG", "\nwarning ", "\nok         trust, name, buffer, watchdog\n",
          "\nChoose     The esp32c6", "\nChain ", "with the bundle; esp32c3: after the fixes",
          "emulated rv32", "estimated, with its range", "only --server", "Days on 2000 mAh",
          "self-discharge", "An update of 1.50 MB", "bulk_flash_erase", "OPTIM_1=y", "OPTIM_10=y",
          "esp32c6, all"}) {
        at = text.find(next, at);
        ASSERT_NE(at, std::string::npos) << next << '\n' << text;
    }
    EXPECT_EQ(times_in(text, "OPTIM_1=y"), 1U);
    for (const std::string_view line : split(std::string_view(text).substr(text.find('\n')), '\n'))
        EXPECT_LE(line.size(), 100U) << line;
}

TEST(VerdictText, GivesBothTrustsWhereTheyDiffer) {
    advice::Verdict verdict = verdict_on_two_trusts();
    const std::string text = report::as_text(verdict);
    EXPECT_THAT(text,
                AllOf(StartsWith("Verdict    no with the bundle, yes with PEM on the esp32c3\n"),
                      HasSubstr("with the bundle, a full handshake takes 600 ms (480-720)")));
    EXPECT_LE(times_in(text, "\n"), 24U);
    verdict.chips.front().trusts.back().costs = costs_of(520, 0.2);
    EXPECT_THAT(report::as_text(verdict), Not(HasSubstr("a full handshake takes")));
}

TEST(VerdictJson, KeepsItsOldMembersAndAddsTheNew) {
    advice::Verdict verdict = crowded_verdict();
    verdict.chips[1].costs.heap.value().peak = 31'000;
    const auto json = nlohmann::json::parse(report::as_json(verdict));
    EXPECT_EQ(json.at("version"), 1);
    EXPECT_EQ(json.at("verdict"), "no");
    EXPECT_EQ(json.at("handshake"), "TLS 1.2, ECDHE-ECDSA-AES128-GCM-SHA256, X25519");
    EXPECT_EQ(json.at("heap").at("peak"), 31'000);
    EXPECT_EQ(json.at("choice").at("chip"), "esp32c6");
    const auto& chip = json.at("chips").at(2);
    EXPECT_EQ(chip.at("mended"), true);
    EXPECT_EQ(chip.at("times").at("full").at("ns"), 810'000'000);
    EXPECT_EQ(chip.at("times").at("resumed"), "unknown");
    // 321.53 mAs with a handshake of 1 s, less 0.19 s at 84 mA.
    EXPECT_EQ(chip.at("charge").at("new_mah_per_day"), 12.22);
    EXPECT_EQ(chip.at("charge").at("days").at("value"), 163.6);
    EXPECT_EQ(chip.at("charge").at("new").at("dominant"), "joining");
    EXPECT_EQ(chip.at("download").at("limit"), "flash");
    EXPECT_EQ(chip.at("download").at("heap"), 64'096);
    EXPECT_EQ(chip.at("advice").at("changes").at(1).at("saved_bytes"), 1200);
    EXPECT_EQ(chip.at("advice").at("with_all").at("times").at("full").at("ns"), 202'500'000);

    const auto two = nlohmann::json::parse(report::as_json(verdict_on_two_trusts()));
    EXPECT_EQ(two.at("chips").at(0).at("trust"), "pem");
    EXPECT_EQ(two.at("chips").at(0).at("trusts").at("bundle").at("verdict"), "no");
    EXPECT_EQ(two.at("choice"), nullptr);
}

TEST(VerdictViews, ShowAChipOfWhichNothingIsKnown) {
    const sdk::Project project = project_with("esp32");
    advice::ChipVerdict chip{.setup = project.setup()};
    chip.reasons = advice::add_budget(chip.costs, {.interval_s = 60, .download_bytes = 1000},
                                      project, {}, nullptr);
    const advice::Verdict verdict = verdict_of({chip, {.setup = project_with("esp32h2").setup()}});
    for (const auto view : {report::as_text, report::as_markdown, report::as_html})
        EXPECT_THAT(view(verdict), HasSubstr("unknown on the esp32; unknown on the esp32h2"));
    const auto json = nlohmann::json::parse(report::as_json(verdict));
    EXPECT_EQ(json.at("heap"), "unknown");
    EXPECT_EQ(json.at("chips").at(0).at("download").at("time"), "unknown");
}

TEST(VerdictViews, KeepAUsersTextAsText) {
    const std::string name = "<script>x</script>|[a](b)`\x1b[2J\nCONFIG_X=y\xff";
    advice::Verdict verdict = crowded_verdict();
    verdict.server = verdict.chain[0] = verdict.unasked[0] = name;
    advice::ChipVerdict& chip = verdict.chips[2];
    chip.reasons.back().text = chip.reasons.back().fix = name;
    chip.advice.changes[0].title = chip.advice.changes[0].step = name;

    const auto is_harmless = AllOf(Not(HasSubstr("\x1b")), Not(HasSubstr("\nCONFIG_X")));
    EXPECT_THAT(report::as_text(verdict), is_harmless);
    EXPECT_THAT(report::fragment(chip), is_harmless);
    EXPECT_THAT(report::as_html(verdict),
                AllOf(is_harmless, HasSubstr("&lt;script&gt;"), Not(HasSubstr("<script"))));
    EXPECT_THAT(report::as_markdown(verdict),
                AllOf(is_harmless, HasSubstr(R"(\<script\>x\</script\>\|\[a\])"),
                      Not(HasSubstr("<script>"))));
    EXPECT_TRUE(nlohmann::json::accept(report::as_json(verdict)));
}

TEST(VerdictPage, CountsTheChangesThatItLeavesOut) {
    advice::Verdict verdict = crowded_verdict();
    verdict.chips[0].advice.changes.push_back({.topic = "option", .title = "The eleventh"});
    EXPECT_THAT(report::as_markdown(verdict),
                AllOf(HasSubstr("| | esp32 | esp32s3 | esp32c3 | esp32c6 |"),
                      HasSubstr("| Verdict | yes | yes | no | yes |"),
                      HasSubstr("`CONFIG_MBEDTLS_ECP_FIXED_POINT_OPTIM_10=y`"),
                      Not(HasSubstr("eleventh")), HasSubstr("view lists: 1.")));
}

TEST(VerdictPage, GivesTheShortestUpdateItsOwnHeap) {
    advice::Verdict verdict = verdict_of({chip_that_says_yes("esp32c3", 500)});
    advice::Costs advised = costs_of(400);
    advised.download = advice::Download{
        .changes = {{.topic = "window", .title = "Widen", .saved_bytes = -12'800}}, .heap = 85'500};
    verdict.chips[0].costs.download = advised.download;
    verdict.chips[0].advice.with_all = advised;
    EXPECT_THAT(report::as_markdown(verdict),
                AllOf(HasSubstr("85.5 kB |"), HasSubstr("| 98.3 kB |")));
}

std::string printed(const advice::Verdict& verdict, const char* paper) {
    const TemporaryFolder folder;
    std::ofstream(folder / "page.html")
        << report::as_html(verdict) << "<style>@page { size: " << paper << " }</style>";
    Command chromium{"chromium",
                     "--headless",
                     "--disable-gpu",
                     "--no-first-run",
                     "--host-resolver-rules=MAP * ~NOTFOUND",
                     "--disable-background-networking",
                     "--disable-component-update",
                     "--disable-dev-shm-usage",
                     "--user-data-dir=" + folder / "profile",
                     "--print-to-pdf=" + folder / "page.pdf",
                     "file://" + folder / "page.html"};
    // As root it does not start otherwise.
    if (geteuid() == 0) chromium.emplace_back("--no-sandbox");
    EXPECT_EQ(run(chromium).status, 0);
    return slurp(folder / "page.pdf");
}

// Each sheet has a box, which is 595 points wide for A4 and 612 for Letter.
TEST(VerdictPage, PrintsOnOneSheet) {
    advice::Verdict verdict = crowded_verdict();
    EXPECT_EQ(times_in(printed(verdict, "A4"), "/MediaBox [0 0 59"), 1U);
    EXPECT_EQ(times_in(printed(verdict, "letter"), "/MediaBox [0 0 612"), 1U);

    for (advice::ChipVerdict& chip : verdict.chips) {
        chip.trusts = verdict_on_two_trusts().chips.front().trusts;
        chip.reasons.push_back(verdict.chips[2].reasons.at(6));
        chip.reasons.back().text += chip.setup.chip->name;
        for (advice::Improvement& change : chip.advice.changes) {
            change.price += ' ' + change.price;
            change.lines.push_back(change.lines.front());
        }
    }
    EXPECT_EQ(times_in(printed(verdict, "letter"), "/MediaBox [0 0 612"), 1U);
}

TEST(VerdictViews, NameTheChipsOfAChangeThatNotAllShare) {
    advice::Verdict verdict = crowded_verdict();
    verdict.chips[0].advice.changes.erase(verdict.chips[0].advice.changes.begin());
    const std::string title = "kind 1 for curves (esp32s3, esp32c3, esp32c6).";
    EXPECT_THAT(report::as_text(verdict), HasSubstr(title + " esp32s3: 210 ms faster;"));
    EXPECT_THAT(report::as_html(verdict), HasSubstr(title + "</b> 120 ms to 210 ms faster."));
}

TEST(VerdictFragment, HasEveryLineOnceAndTheStepsAsComments) {
    advice::ChipVerdict chip = crowded_verdict().chips[2];
    chip.advice.changes[1].lines.push_back(chip.advice.fixes[0]);
    const std::string text = report::fragment(chip);
    EXPECT_EQ(times_in(text, "\nCONFIG_"), 11U);
    EXPECT_THAT(text, AllOf(HasSubstr("\nCONFIG_MBEDTLS_LARGE_KEY_SOFTWARE_MPI=y\n"),
                            HasSubstr("81 ms faster, 1.20 kB less heap"),
                            HasSubstr("# To do: Give the device a P-256 key")));
    for (const std::string_view line : split(text, '\n'))
        EXPECT_TRUE(line.starts_with("# ") || line.starts_with("CONFIG_")) << line;
}

TEST(VerdictFragment, IsReplacedOnlyIfTheUserSetNothingInIt) {
    std::string text = report::fragment(crowded_verdict().chips[2]);
    EXPECT_TRUE(report::may_replace(text));
    EXPECT_TRUE(report::may_replace(text + "\r\n# A remark.\r\n"));
    EXPECT_FALSE(report::may_replace(text + "CONFIG_MINE=y\n"));
    EXPECT_FALSE(report::may_replace(text + "# CONFIG_MINE is not set\n"));
    EXPECT_FALSE(report::may_replace(text.replace(text.find("MPI=y\n"), 5, "MPI=n")));
}

}  // namespace
}  // namespace espbench::test
