// The console's parsers and its JSON writer.
#include <nlohmann/json.hpp>

#include "console/catalog_check.hpp"
#include "console/json_writer.hpp"
#include "console/line_editor.hpp"
#include "console/records.hpp"
#include "console/words.hpp"
#include "support/property.hpp"

namespace espbench::test {
namespace {

using console::LineEditor;

struct Typed {
    std::vector<std::string> lines;  // A line that was refused or cancelled is named in brackets.
    std::string echo;
};

Typed type(std::string_view keys) {
    StringWriter terminal;
    LineEditor editor(terminal);
    Typed typed;
    const auto note = [&](LineEditor::Event event) {
        if (event == LineEditor::Event::line) typed.lines.emplace_back(editor.line());
        if (event == LineEditor::Event::too_long) typed.lines.emplace_back("[too long]");
        if (event == LineEditor::Event::not_text) typed.lines.emplace_back("[not text]");
        if (event == LineEditor::Event::cancelled) typed.lines.emplace_back("[cancelled]");
    };
    for (const char key : keys) note(editor.feed(static_cast<std::uint8_t>(key)));
    note(editor.finish());
    typed.echo = terminal.text();
    return typed;
}

TEST(LineEditor, TakesEveryLineEnd) {
    using namespace std::string_view_literals;
    EXPECT_THAT(type("a\rb\nc\r\nd\r\0e\r\rf"sv).lines,
                ElementsAre("a", "b", "c", "d", "e", "", "f"));
}

TEST(LineEditor, EchoesAndErasesWholeCharacters) {
    const Typed typed = type("\bab\x7f\xc3\xa9\bc\r");
    EXPECT_THAT(typed.lines, ElementsAre("ac"));
    EXPECT_EQ(typed.echo, "ab\b \b\xc3\xa9\b \bc\n");
}

TEST(LineEditor, EchoesStarsForASecret) {
    for (const std::string start :
         {"set wifi-password ", "SET  Eap-Password ", "set wifi-pasword ", "set 'radius-secret' ",
          "snmp user 'a b' ", "wifi-password ", "wifi-password=", "set eap-password="}) {
        const Typed typed = type(start + "'a \xc3\xa9'\rset ssid x\r");
        EXPECT_EQ(typed.echo, start + "*****\nset ssid x\n");
        EXPECT_EQ(typed.lines.at(0), start + "'a \xc3\xa9'");
    }
    EXPECT_EQ(type("set lab-secret a\x15info\r").echo.substr(15, 1), "*");
    EXPECT_THAT(type("set lab-secret a\x15info\r").echo, testing::EndsWith("info\n"));
}

TEST(LineEditor, PassesOverArrowKeysAndAByteOrderMark) {
    EXPECT_THAT(type("\xef\xbb\xbfin\x1b[A\x1b[1;5D\x1bOPfo\x1b\rx\x15y\tz\rq\x03").lines,
                ElementsAre("info", "y z", "[cancelled]"));
}

TEST(LineEditor, RefusesALongLineWholeAndCarriesOn) {
    const std::string longest(512, 'x');
    EXPECT_THAT(type(longest + "\n" + longest + "y\nok\n").lines,
                ElementsAre(longest, "[too long]", "ok"));
}

TEST(LineEditor, RefusesNoiseAndCarriesOn) {
    EXPECT_THAT(
        type("a\x01\n\xff\n\xc3(\n\xed\xa0\x80\n\xc2\x9b\nok\n").lines,
        ElementsAre("[not text]", "[not text]", "[not text]", "[not text]", "[not text]", "ok"));
}

TEST(LineEditor, DoesNotEchoFrames) {
    EXPECT_EQ(type("@Q0001\n").echo, "");
}

RC_GTEST_PROP(LineEditor, AnyBytesLeaveItReadyAndEchoOnlyText, (const std::vector<char>& noise)) {
    const Typed typed = type(std::string(noise.begin(), noise.end()) + "\r\rinfo\r");
    RC_ASSERT(typed.lines.back() == "info");
    RC_ASSERT(nlohmann::json(typed.echo).dump().find("\\u00") ==
              std::string::npos);  // Throws on bad UTF-8.
}

TEST(Words, SplitAtSpacesOutsideQuotes) {
    const console::WordList words = must(console::split_words(R"(  set "it's a" '"b"' "" don't )"));
    EXPECT_THAT(std::vector(words.begin(), words.end()),
                ElementsAre("set", "it's a", "\"b\"", "", "don't"));
    EXPECT_THAT(error_of(console::split_words("set 'a")), HasSubstr("quote is not closed"));
}

RC_GTEST_PROP(Words, AnyLineGivesPartsOfItselfOrAnError, (const std::string& line)) {
    const auto words = console::split_words(line);
    if (!words) return;
    for (const std::string_view word : *words) RC_ASSERT(line.find(word) != std::string::npos);
}

RC_GTEST_PROP(JsonWriter, AnotherParserReadsTheSameValues, (std::uint32_t thousandths)) {
    const auto text = *rc::gen::container<std::string>(rc::gen::inRange<char>(0, 127));
    StringWriter out;
    console::JsonWriter json(out);
    json.object([&] {
        json.member("text", text);
        json.break_line();
        json.key("list").array([&] {
            json.value(thousandths / 1000.0);
            json.value(true);
            json.value(-3);
        });
    });
    const nlohmann::json expected{{"text", text}, {"list", {thousandths / 1000.0, true, -3}}};
    RC_ASSERT(static_cast<bool>(nlohmann::json::parse(out.text()) == expected));
}

TEST(OwnCases, AnIdThatIsTooLongIsRefused) {
    const std::array<Suite, 1> suites{
        [](Catalog& catalog) { catalog.add(CaseId(std::string(63, 'x')), Effort::light, {}); }};
    StringWriter out;
    console::Session session{.suites = suites, .out = out};
    for (int attempt = 0; attempt < 2; ++attempt)
        EXPECT_THAT(console::find_fault(session).c_str(), HasSubstr("at most 62 characters"));
}

TEST(OwnCases, ACommaInAnIdMovesNoColumnOfCsv) {
    StringWriter out;
    console::write_csv_row(out, {0, "read(1,2)", "mine", "", 0, Effort::light, {}}, {});
    EXPECT_THAT(out.text(), testing::StartsWith(R"csv("read(1,2)",mine,,linux,host,ok,)csv"));
}

}  // namespace
}  // namespace espbench::test
