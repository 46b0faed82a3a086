// The real programs: what they write follows the schema, and `compare` and `import` keep their
// word.
#include <filesystem>
#include <set>
#include <sstream>

#include "results/published.hpp"
#include "support/files.hpp"
#include "support/made_up_runs.hpp"
#include "support/rows.hpp"
#include "support/schema.hpp"

namespace espbench::test {
namespace {

std::string fixture(const std::string& name) {
    return in_project("tests/data/" + name);
}

void expect_refusal(const Command& arguments, const std::string& cause) {
    const Finished finished = run(espbench(arguments));
    EXPECT_EQ(finished.status, 2) << cause;
    EXPECT_THAT(finished.err, HasSubstr(cause));
}

TEST(Schema, EveryWriterFollowsIt) {
    const TemporaryFolder folder;
    const std::string session = run({built("espbench-device")},
                                    "set samples 7\nrun crypto.hash.md5 wifi.scan\nexport json\n")
                                    .out;
    const std::size_t start = session.rfind("{\"format\"");
    write_file(folder / "device", session.substr(start, session.rfind('}') + 1 - start));
    write_file(folder / "session", session);

    std::vector<std::string> written{folder / "device", fixture("results-v1.json")};
    for (Command writer : std::vector<Command>{
             {"run", "--quick", "crypto.hash.md5", "tls.handshake.tls13.p256.full", "wifi.scan"},
             {"report", "--format", "json", folder / "device"},
             {"import", folder / "session"},
             {"run", "crypto.hash.md5/64"},
             {"run", "crypto.hash.md5/64", "--soak", "1s"},
             {"import", fixture("logs/wolfcrypt.txt")},
             {"import", fixture("logs/wolfcrypt.csv")},
             {"import", fixture("logs/mbedtls.txt")},
             {"import", fixture("logs/openssl.txt")}}) {
        written.push_back(folder / std::to_string(written.size()));
        writer.insert(writer.end(), {"-o", written.back()});
        EXPECT_EQ(run(espbench(writer)).status, 0) << writer[1];
    }
    EXPECT_EQ(schema_errors(written), "");
    EXPECT_EQ(slurp(written[4]), slurp(written[3])) << "a capture should give what was exported";
}

TEST(Schema, RefusesWhatTheFormatForbids) {
    const TemporaryFolder folder;
    for (const auto& [from, to] :
         {std::pair<std::string, std::string>{"\"median\": 2000", "\"x\": 0"},
          {"\"reason\": \"no 192", "\"x\": \"no 192"},
          {"\"emulated\"", "\"guessed\""},
          {"\"emulated\"", "\"published\""}}) {
        std::string text = slurp(fixture("results-v1.json"));
        write_file(folder / "bad", text.replace(text.find(from), from.size(), to));
        EXPECT_THAT(schema_errors({folder / "bad"}), testing::ContainsRegex("required|not one of"))
            << to;
    }
}

TEST(PublishedFigures, EachIsOfACase) {
    std::istringstream listed(run(espbench({"list"})).out);
    const std::set<std::string> cases{std::istream_iterator<std::string>(listed), {}};
    for (const results::ResultFile& file : results::published()) {
        for (const results::Row& row : file.rows) EXPECT_TRUE(cases.contains(row.id)) << row.id;
    }
}

TEST(CompareCommand, ExitsOneOnlyForARegressionOverALimit) {
    const TemporaryFolder folder;
    const std::string before = folder / "old.json";
    const std::string after = folder / "new.json";
    results::ResultFile file = measure({"crypto.hash"}).file;
    file.run.evidence = Evidence::silicon;
    for (results::Row& row : file.rows) row = row_with(row.id, {100, 101, 102});
    results::save(file, before);
    slow_down(file.rows.at(8), 1.3);
    results::save(file, after);

    const Finished gated =
        run(espbench({"compare", before, after, "--fail-over", "10%", "--changes"}));
    EXPECT_EQ(gated.status, 1);
    EXPECT_THAT(gated.out, AllOf(HasSubstr("evidence silicon"), Not(HasSubstr("md5")),
                                 HasSubstr("crypto.hash.sha1/256: 30.0 % more time")));
    EXPECT_EQ(run(espbench({"compare", before, after})).status, 0);
    EXPECT_EQ(run(espbench({"compare", before, after, "--fail-over", "40"})).status, 0);
    EXPECT_EQ(run(espbench({"compare", after, before, "--fail-over", "10"})).status, 0);
    EXPECT_EQ(
        run(espbench({"compare", before, after, "--fail-over", "10", "--only", "*.md5"})).status,
        0);
    EXPECT_EQ(run(espbench({"compare", before, folder.path(), "--fail-over", "10"})).status, 1);
    EXPECT_THAT(
        run(espbench({"compare", before, after, "--fail-over", "10", "--format", "json"})).out,
        HasSubstr(R"("what": "30.0 % more time")"));
    for (const char* limit : {"nan", "-1", "ten", ""})
        expect_refusal({"compare", before, after, "--fail-over", limit}, "--fail-over");
}

TEST(CompareCommand, ExitsThreeIfItCannotTell) {
    const TemporaryFolder folder;
    results::save(measure({"crypto.hash.md5/64"}).file, folder / "old.json");
    results::ResultFile file = results::load(folder / "old.json");
    slow_down(file.rows.at(0), 1.01);
    results::save(file, folder / "new.json");
    const Command command = espbench({"compare", folder / "old.json", folder / "new.json"});
    EXPECT_EQ(run(command).status, 0);
    const Finished gated = run(command + Command{"--fail-over", "10", "--format", "json"});
    EXPECT_EQ(gated.status, 3);
    EXPECT_THAT(gated.out, AllOf(HasSubstr(R"("verdict": "cannot tell")"), HasSubstr("--quick")));
}

TEST(CompareCommand, PairsARacksBoardsByFile) {
    const TemporaryFolder folder;
    const results::ResultFile board = run_with(
        Evidence::silicon, {row_with("a.1", {100, 101, 102}), row_with("a.2", {100, 101, 102})});
    for (const std::string side : {"old", "new"}) {
        std::filesystem::create_directory(folder / side);
        for (const char* name : {"/1.json", "/2.json"}) results::save(board, folder / side + name);
    }
    const auto gate = [&] {
        return run(espbench({"compare", folder / "old", folder / "new", "--fail-over", "10"}));
    };
    EXPECT_EQ(gate().status, 0);

    results::ResultFile slow = board;
    for (results::Row& row : slow.rows) slow_down(row, 2);
    results::ResultFile died = board;
    died.rows.pop_back();
    died.run.complete = false;
    for (const results::ResultFile& odd_one : {slow, died}) {
        results::save(odd_one, folder / "new/2.json");
        const Finished finished = gate();
        EXPECT_EQ(finished.status, 1);
        EXPECT_THAT(finished.out,
                    testing::ContainsRegex("passed [^\n]*1.json\nfailed [^\n]*2.json"));
    }
    std::filesystem::rename(folder / "new/2.json", folder / "new/2.json.old");
    EXPECT_EQ(gate().status, 1);
    const Finished against_one =
        run(espbench({"compare", folder / "old/1.json", folder / "new", "--fail-over", "10"}));
    EXPECT_EQ(against_one.status, 1);
    EXPECT_THAT(against_one.out, HasSubstr("2.json (absent)"));

    for (const char* name : {"new/2.json", "new/4.json"}) results::save(board, folder / name);
    EXPECT_EQ(gate().status, 3);
    EXPECT_THAT(gate().out, HasSubstr("no baseline"));
    std::filesystem::remove(folder / "new/2.json");
    std::filesystem::rename(folder / "new/1.json", folder / "new/3.json");
    EXPECT_THAT(gate().err, HasSubstr("no name in common"));
}

TEST(CompareCommand, GatesOnALoggersCasesAndSparesItsInputs) {
    const TemporaryFolder folder;
    const std::string before = folder / "old.json";
    const std::string after = folder / "new";
    std::filesystem::create_directory(after);
    results::save(run_with(Evidence::silicon, {row_with("crypto.kdf.wpa2-pmk", {100})}), before);
    results::save(run_with(Evidence::silicon, {row_with("crypto.kdf.wpa2-pmk", {200})}),
                  after + "/1.json");
    write_file(after + "/._1.json", "a Mac's attributes");
    EXPECT_EQ(
        run(espbench({"compare", before, after, "--fail-over", "10", "--only", "logger"})).status,
        1);
    for (const std::string& input : {before, after + "/1.json"})
        expect_refusal({"compare", before, after, "-o", input}, "replace its own input");
}

TEST(CompareCommand, ReadsAFileThatCameThroughATerminalAndRefusesABadOne) {
    const TemporaryFolder folder;
    const std::string clean = fixture("results-v1.json");
    std::istringstream lines(slurp(clean));
    std::string captured = "\xef\xbb\xbf";
    for (std::string line; std::getline(lines, line);)
        captured += "[12:34:56.789] \x1b[32m" + line + "\x1b[0m\r\n";
    write_file(folder / "file", captured);
    EXPECT_EQ(results::to_json_text(results::load(folder / "file")),
              results::to_json_text(results::load(clean)));

    write_file(folder / "file", captured.substr(0, 700));
    expect_refusal({"compare", clean, folder / "file"}, "cut short");
    std::filesystem::resize_file(folder / "file", results::kLargestFile + 1);
    expect_refusal({"compare", clean, folder / "file"}, "64 MiB");
    expect_refusal({"import", folder / "file"}, "64 MiB");
    expect_refusal({"compare", clean, folder / "absent"}, "No such file");
}

TEST(ImportCommand, ListsWhatItLeavesOutAndSavesSeveralRunsInAFolder) {
    const TemporaryFolder folder;
    write_file(folder / "log",
               slurp(fixture("logs/wolfcrypt.txt")) + slurp(fixture("logs/mbedtls.txt")));
    const Finished finished =
        run(espbench({"import", folder / "log", "-o", folder / "runs", "--chip", "ESP32-C6"}));
    EXPECT_EQ(finished.status, 0);
    EXPECT_THAT(finished.err, HasSubstr("line 9: RIPEMD 4000 KiB"));
    EXPECT_THAT(finished.out, HasSubstr("published"));
    EXPECT_EQ(results::load(folder / "runs/run-1.json").rows.at(0).provider, "wolfssl");
    EXPECT_EQ(results::load(folder / "runs/run-2.json").run.target, "esp32c6");
    expect_refusal({"import", folder / "log", "--chip", "esp8266"}, "esp32s3");
}

TEST(ImportCommand, AFailureLeavesTheOldFileWhole) {
    const TemporaryFolder folder;
    const std::string log = slurp(fixture("logs/mbedtls.txt"));
    write_file(folder / "log", log);
    write_file(folder / "two", log + log);
    expect_refusal({"import", in_project("LICENSE"), "-o", folder / "log"}, "no results of");
    expect_refusal({"import", folder / "log", "-o", folder / "log"}, "its own input");
    expect_refusal({"import", folder / "two", "-o", folder / "log"}, "names a folder");
    EXPECT_EQ(slurp(folder / "log"), log);
}

}  // namespace
}  // namespace espbench::test
