// Reading other benchmarks' logs, and captures of the device's export.
#include <map>

#include <fmt/core.h>

#include "support/expect.hpp"
#include "support/imported.hpp"

namespace espbench::test {
namespace {

using testing::Contains;
using testing::Field;
using testing::IsEmpty;
using testing::Pair;
auto has_reason(std::size_t line, const std::string& reason) {
    return AllOf(Field(&results::UnmappedLine::number, line),
                 Field(&results::UnmappedLine::reason, HasSubstr(reason)));
}

TEST(ImportWolfCrypt, GivesTheFiguresAndTheSetUp) {
    const Imported imported = imported_from(fixture("logs/wolfcrypt.txt"));
    const ResultFile& file = imported.runs.at(0);
    EXPECT_EQ(medians(file), (CostsById{{"crypto.aead.aes128-gcm.seal/1024", 2e6},
                                        {"crypto.hash.sha256/1024", 5e5},
                                        {"crypto.rsa.2048.sign", 2e9},
                                        {"crypto.ecdsa.p256.verify", 625e6}}));
    EXPECT_EQ(file.run.target, "esp32c3");
    EXPECT_EQ(file.run.evidence, Evidence::published);
    EXPECT_EQ(file.run.cpu_mhz, 160);
    EXPECT_EQ(file.run.sdk, "ESP-IDF v5.1.2");
    EXPECT_THAT(file.run.libraries, ElementsAre(Pair("wolfssl", "5.7.2")));
    EXPECT_THAT(file.run.accelerators, Contains(Pair("mpi", true)));
    EXPECT_THAT(file.run.notes, ElementsAre(HasSubstr("means")));
    EXPECT_TRUE(file.run.complete);
    EXPECT_EQ(file.rows[1].quoted, "2000.000 KiB/s");
    EXPECT_THAT(file.rows[1].conditions, ElementsAre(Pair("differs", HasSubstr("long message"))));
    EXPECT_THAT(imported.unmapped, ElementsAre(has_reason(9, "no case")));
}

TEST(ImportWolfCrypt, TellsAKilobyteByTheClockOrElseTheVersionOrElseTheTotals) {
    const auto nanoseconds = [](const std::string& log) {
        return medians(log).at("crypto.hash.sha256/1024");
    };
    const std::string line = "SHA-256   1000 KB took 1.000 seconds, 1000.000 KB/s";
    const std::string clock = "cpu freq: 160000000 Hz\n wolfSSL version 4.8.0\n";
    EXPECT_EQ(nanoseconds(clock + line + " Cycles per byte = 160.00\n"), 1'024'000);
    EXPECT_EQ(nanoseconds(clock + line + " Cycles per byte = 156.25\n"), 1'000'000);
    EXPECT_EQ(nanoseconds(" wolfSSL version 4.8.0\n" + line), 1'000'000);
    EXPECT_EQ(nanoseconds(" wolfSSL version 5.10.0\n" + line), 1'024'000);
    EXPECT_EQ(nanoseconds(line), 1'000'000);
    EXPECT_EQ(nanoseconds(replaced(line, "1000", "1024")), 1'000'000);
    EXPECT_EQ(nanoseconds(replaced(line, "KB", "kB")), 1'024'000);
}

TEST(ImportWolfCrypt, SaysWhichBlockSizeItAssumesUnlessItIsTold) {
    const std::string on_a_pc = "SHA-256   500 MiB took 1.000 seconds,  500.000 MiB/s\n";
    EXPECT_EQ(medians(on_a_pc), (CostsById{{"crypto.hash.sha256/1048576", 2e6}}));
    EXPECT_THAT(only_run(on_a_pc).run.notes, Contains(HasSubstr("1048576 bytes is assumed")));
    const ResultFile told = results::import_log(on_a_pc, {"", "esp32p4", 360, 4096}).runs.at(0);
    EXPECT_EQ(medians(told), (CostsById{{"crypto.hash.sha256/4096", 7812.5}}));
    EXPECT_EQ(told.run.target, "esp32p4");
    EXPECT_EQ(told.run.cpu_mhz, 360);
}

TEST(ImportWolfCrypt, WarnsOfCyclesThatContradictTheClock) {
    const std::string log = replaced(fixture("logs/wolfcrypt.txt"), "160000000", "80000000");
    EXPECT_THAT(only_run(log).run.notes, Contains(HasSubstr("160 MHz, not 80 MHz")));
    EXPECT_EQ(medians(log), medians(fixture("logs/wolfcrypt.txt")));
}

TEST(ImportWolfCrypt, ReadsTheLinesOfOtherBuilds) {
    EXPECT_EQ(
        medians("SHA-256       SW   500 KiB took 1.000 seconds,  500.000 KiB/s, 99 cycles,\n"
                "SHA-256       HW  2000 KiB took 1.000 seconds, 2000.000 KiB/s\n"
                "ECC      384 key gen     4 ops took 1.000 sec, avg 250.000 ms, 4.000 ops/sec\n"
                "RSA     3072   verify     50 ops took 1.000 sec, 50.000 ops/sec, max 0.1 s\n"
                "ML-KEM 768    192    encap  100 ops took 1.000 sec, avg 10.000 ms,   100.000 "
                "ops/sec, 1000 cycles     10.0 Cycles/op\n"),
        (CostsById{{"crypto.hash.sha256/1024 software", 2e6},
                   {"crypto.hash.sha256/1024 hardware", 5e5},
                   {"crypto.ecdh.p384.keygen", 250e6},
                   {"crypto.rsa.3072.verify", 20e6},
                   {"crypto.kem.mlkem768.encapsulate", 10e6}}));
}

TEST(ImportWolfCrypt, AFigureThatTheBenchmarkDisownsIsAFailedRow) {
    const ResultFile file = only_run(replaced(fixture("logs/wolfcrypt.txt"), "Benchmark complete",
                                              "Benchmark ECDSA verify 256 failed: -125"));
    EXPECT_EQ(file.rows.back().status, Outcome::failed);
    EXPECT_EQ(file.rows.back().median, std::nullopt);
    EXPECT_FALSE(file.run.complete);
}

TEST(ImportWolfCrypt, ALineThatLostADigitIsListedAndNotBelieved) {
    std::string log = replaced(fixture("logs/wolfcrypt.txt"), "2000.000 KiB", "200.000 KiB");
    log = replaced(log, "625.000 ms", "65.000 ms");
    EXPECT_EQ(medians(log).size(), 2U);
    EXPECT_THAT(imported_from(log).unmapped, ElementsAre(testing::_, has_reason(11, "contradict"),
                                                         has_reason(13, "contradict")));
}

TEST(ImportWolfCrypt, JoinsANumberThatWasWrappedAndThenPadded) {
    const std::string log = fixture("logs/wolfcrypt.txt");
    EXPECT_EQ(medians(replaced(log, "1.600 ops", "1.6  \n00 ops")), medians(log));
}

TEST(ImportWolfCrypt, KeepsTheRunsOfOnePasteApart) {
    const std::string line = "SHA-256   1000 KB took 1.000 seconds, 1000.000 KB/s\n";
    const Imported imported = imported_from(
        "Software only:\n" + line + "Hardware Acceleration:\n" + replaced(line, "1000", "4000") +
        "- Model : ESP32-S3-WROOM-1\n- CPU Speed: 240Mhz\n" + fixture("logs/wolfcrypt.txt"));
    ASSERT_EQ(imported.runs.size(), 3U);
    EXPECT_THAT(imported.runs[0].run.accelerators, Contains(Pair("sha", false)));
    EXPECT_THAT(imported.runs[1].run.accelerators, Contains(Pair("sha", true)));
    EXPECT_EQ(imported.runs[1].rows.at(0).median, 250'000);
    EXPECT_EQ(imported.runs[1].run.target, "esp32s3");
    EXPECT_EQ(imported.runs[1].run.cpu_mhz, 240);
    EXPECT_EQ(imported.runs[2].run.target, "esp32c3");
    EXPECT_EQ(imported.runs[2].run.cpu_mhz, 160);
}

TEST(ImportWolfCryptCsv, FindsEachRowsUnitFromItsCycles) {
    EXPECT_EQ(medians(fixture("logs/wolfcrypt.csv")),
              (CostsById{{"crypto.aead.aes128-gcm.seal/1024", 2e6},
                         {"crypto.hash.sha256/1024", 488'281.25},
                         {"crypto.rsa.2048.sign", 2e9},
                         {"crypto.ecdsa.p256.verify", 250}}));
}

TEST(ImportWolfCryptCsv, DoesNotGuessAUnitThatNothingTells) {
    const std::string table = "Algorithm,MB/s,\nSHA-256,500.000,\n";
    EXPECT_THAT(imported_from(table).runs, IsEmpty());
    EXPECT_THAT(imported_from(table).unmapped, ElementsAre(has_reason(2, "KiB/s from MiB/s")));
    EXPECT_EQ(medians("(block bytes 1048576, min 1.0 sec each)\n" + table),
              (CostsById{{"crypto.hash.sha256/1048576", 2e6}}));
}

TEST(ImportWolfCryptCsv, ASpreadsheetsNumbersAreReadOrListed) {
    const std::string log = fixture("logs/wolfcrypt.csv");
    EXPECT_EQ(everything(replaced(log, ",2048,", ",2048.0,")), everything(log));
    EXPECT_THAT(imported_from(replaced(log, "2000.000", "2E+03")).unmapped,
                Contains(has_reason(8, "not known")));
}

TEST(ImportWolfCryptCsv, ReadsTheMachineParseableForm) {
    EXPECT_EQ(
        medians(
            "###, wolfCrypt Benchmark (block bytes 1024, min 1.0 sec each)\n"
            "\"sym\",Algorithm,HW/SW,bytes_total,seconds_total,MB/s,cycles_total,Cycles per byte,\n"
            "sym,SHA-256,,2048000,2.000000,0.976563,320000000,156.25,\n"
            "\"asym\",Algorithm,key size,operation,avg ms,ops/sec,ops,secs,\n"
            "asym,RSA,2048,public,25.000,40.000,40,1.000000\n"),
        (CostsById{{"crypto.hash.sha256/1024", 1e6}, {"crypto.rsa.2048.verify", 25e6}}));
}

TEST(ImportMbedTls, GivesAWholeNumberRateItsRangeAndListsWhatHasNoFigure) {
    const Imported imported = imported_from(fixture("logs/mbedtls.txt"));
    EXPECT_EQ(medians(imported.runs.at(0)), (CostsById{{"crypto.hash.sha256/1024", 5e5},
                                                       {"crypto.aead.aes128-gcm.seal/1024", 2e6},
                                                       {"crypto.rsa.2048.verify", 25e6},
                                                       {"crypto.rsa.2048.sign", 1e9},
                                                       {"crypto.ecdh.x25519.exchange", 250e6},
                                                       {"crypto.ecdh.x25519.agree", 125e6}}));
    EXPECT_EQ(imported.runs[0].rows.at(3).range, (std::array{0.75e9, 3e9}));
    EXPECT_THAT(imported.unmapped,
                ElementsAre(has_reason(3, "no case"), has_reason(5, "could not run"),
                            has_reason(8, "zero")));
}

TEST(ImportMbedTls, ReadsOlderAndVendorsForms) {
    EXPECT_EQ(medians("  SHA-1           :       1000 Kb/s,         70 cycles/byte\n"
                      "  AES-CBC-256              :  62.50 KB/s,   38.35 cycles/byte\n"
                      "  RSA-4096                 :     134 ms/ public\n"
                      "  ECDHE-secp256r1          :    2.00 full handshake/s\n"
                      "  ECDH-Curve25519          :     303 ms/handshake\n"),
              (CostsById{{"crypto.hash.sha1/1024", 1e6},
                         {"crypto.cipher.aes256-cbc.encrypt/1024", 16e6},
                         {"crypto.rsa.4096.verify", 134e6},
                         {"crypto.ecdh.p256.exchange-both-sides", 500e6},
                         {"crypto.ecdh.x25519.agree", 303e6}}));
}

TEST(ImportOpenSsl, FindsEachColumnByItsHead) {
    const ResultFile file = only_run(fixture("logs/openssl.txt"));
    EXPECT_THAT(medians(file),
                testing::IsSupersetOf(CostsById{{"crypto.hash.sha256/16", 1000},
                                                {"crypto.hash.sha256/16384", 125'000},
                                                {"crypto.aead.aes128-gcm.seal/16", 2e6},
                                                {"crypto.rsa.2048.verify", 20'000},
                                                {"crypto.rsa.2048.decrypt", 1'250'000},
                                                {"crypto.ecdh.x25519.agree", 40'000},
                                                {"crypto.keygen.rsa2048", 125e6},
                                                {"crypto.kem.mlkem768.decapsulate", 80'000}}));
    EXPECT_THAT(file.run.libraries, ElementsAre(Pair("openssl", "3.5.0")));
    EXPECT_EQ(file.run.optimization, "-O3");
    EXPECT_EQ(file.run.target, "unknown");
}

TEST(ImportOpenSsl, JoinsTheOutputsOfVersion1ThatDoNotOverlap) {
    const std::string banner = "OpenSSL 1.0.2k-fips  26 Jan 2017\n";
    EXPECT_EQ(medians(banner +
                      "type             16 bytes     64 bytes\n"
                      "aes-128 cbc      16000.00k    32000.00k\n" +
                      banner +
                      "                              sign    verify    sign/s verify/s\n"
                      " 256 bit ecdsa (nistp256)   0.0001s   0.0002s  12500.0   5000.0\n"),
              (CostsById{{"crypto.cipher.aes128-cbc.encrypt/16", 1000},
                         {"crypto.cipher.aes128-cbc.encrypt/64", 2000},
                         {"crypto.ecdsa.p256.sign", 80'000},
                         {"crypto.ecdsa.p256.verify", 200'000}}));
}

TEST(ImportOpenSsl, ListsALineOfWhichItUsesOnlyPart) {
    const Imported imported = imported_from(
        "      sign    verify    encrypt   decrypt   sign/s verify/s  encr./s  decr./s\n"
        "rsa  3072 bits 0.001000s 0.000020s 0.000025s 0.001250s   1000.0  50000.0  40000.0 "
        "800.0\n");
    EXPECT_EQ(imported.runs.at(0).rows.size(), 2U);
    EXPECT_THAT(imported.unmapped, ElementsAre(has_reason(2, "3072 bits encrypt")));
}

TEST(Import, ListsEachLineWithAFigureThatNoReaderKnows) {
    const std::string log = fixture("logs/mbedtls.txt");
    for (const std::string line :
         {"sha256  16000.00k  32000.00k", "rsa 2048 bits 0,000320s 0,000019s 3121,9 52842,2",
          "+F:4:sha256:98952.23:300483.21", "SHA-256,1306.732160,2.043421,", "SHA-256;1,3E+03",
          "| sha256 | 12.5 | 40.25 |", "SHA-256: 12 MB/s", "my handshake: 512 ms",
          "I (12) bench: SHA-256   2000 KiB took 1.000 seconds, 2000.000 KiB/s",
          "MD5 2 KiB took 1.000 seconds, 2.000 KiB/sSHA 3 KiB took 1.000 seconds, 3.000 KiB/s",
          "  MD5 :  20 KiB/s,  7 cycles/byte  SHA-1 :  10 KiB/s,  9 cycles/byte"}) {
        const Imported imported = imported_from(line + '\n' + log);
        EXPECT_THAT(imported.unmapped,
                    Contains(AllOf(has_reason(1, ""), Field(&results::UnmappedLine::text, line))));
    }
}

TEST(Import, ListsNoBanner) {
    EXPECT_THAT(
        imported_from("ESP-ROM:esp32c3-api1-20210207\n"
                      "load:0x3fcd5820,len:0x1738\n"
                      "Wrote 20480 bytes at 0x00000000 in 0.4 seconds (effective 409.6 kbit/s)...\n"
                      "I (40) boot.esp32c3: SPI Speed      : 80MHz\n"
                      "I (900) wifi: beacon interval = 102400 us\n"
                      "sign in to see more\n"
                      "options:bn(64,64)\n"
                      "Doing sha256 for 3s on 16 size blocks: 3000000 sha256's in 3.00s\n"
                      "The 'numbers' are in 1000s of bytes per second processed.\n"
                      " wolfSSL version 5.7.2\n"
                      "wolfCrypt Benchmark (block bytes 1024, min 1.0 sec each)\n"
                      "SHA-256   2000 KiB took 1.000 seconds, 2000.000 KiB/s\n")
            .unmapped,
        IsEmpty());
}

TEST(ImportExport, ListsTheResultsOfAnotherBenchmarkBesideIt) {
    const std::string exported = fixture("results-v1.json");
    EXPECT_THAT(imported_from(exported).unmapped, IsEmpty());
    EXPECT_THAT(imported_from("SHA-256   2000 KiB took 1.000 seconds, 2000.000 KiB/s\n" + exported)
                    .unmapped,
                ElementsAre(has_reason(1, "only the export")));
}

TEST(ImportExport, FindsEachAmongPromptsAndLogMessages) {
    const std::string exported = fixture("results-v1.json");
    const std::string interrupted =
        replaced(exported, "\"median\": 2000", "\"median\": 20W (1234) wifi: {beacon timeout\n00");
    EXPECT_EQ(everything("boot {\nbench> export json\n" + interrupted + "bench> export json\n" +
                         exported + "bench> "),
              everything(exported) + everything(exported));
    EXPECT_EQ(only_run(exported).run.evidence, Evidence::emulated);
}

TEST(Import, ABadLogGetsItsCause) {
    const std::string log = fixture("logs/wolfcrypt.txt");
    const std::string exported = fixture("results-v1.json");
    EXPECT_THAT(complaint_about_log(""), HasSubstr("no results of"));
    EXPECT_THAT(complaint_about_log("{\"a\": 1}\n"), HasSubstr("no results of"));
    EXPECT_THAT(complaint_about_log(std::string(100'000, '1')), HasSubstr("no results of"));
    EXPECT_THAT(complaint_about_log(log.substr(0, log.find("5.000 ms"))),
                HasSubstr("cut short in line 13"));
    EXPECT_THAT(complaint_about_log(exported.substr(0, 900)), HasSubstr("cut short"));
    EXPECT_THAT(complaint_about_log(exported.substr(2)), HasSubstr("start of its export"));
    EXPECT_THAT(complaint_about_log(replaced(exported, "\"version\": 1", "\"version\": 2")),
                HasSubstr("newer"));
    EXPECT_THAT(complaint_about_log(
                    replaced(exported, "[1, 2]", std::string(40, '[') + std::string(40, ']'))),
                HasSubstr("nested"));
    EXPECT_THAT(complaint_about_log(replaced(exported, "\"median\": 100,", "\"median\": 10,")),
                HasSubstr("characters were lost"));
}

TEST(ImportedFailure, BelongsToADamagedLineAndNotToTheOneBefore) {
    const ResultFile run = only_run(
        "SHA-256   2000 KiB took 1.000 seconds, 2000.000 KiB/s\n"
        "SHA-512   0 KiB took 0.000 seconds,      nan KiB/s\n"
        "Benchmark SHA-512 failed: -173\n");
    EXPECT_EQ(run.rows.at(0).status, Outcome::ok);
}

// A log with a line for each letter: MD5, SHA-256 or SHA-512. The nth line's rate is n KiB/s.
Imported imported_in_order(std::string_view letters) {
    const std::map<char, std::string> names{{'a', "MD5"}, {'b', "SHA-256"}, {'c', "SHA-512"}};
    std::string log;
    for (std::size_t n = 1; n <= letters.size(); ++n)
        log += fmt::format("{0} {1} KiB took 1.000 seconds, {1}.000 KiB/s\n",
                           names.at(letters[n - 1]), n);
    return imported_from(log);
}

// The numbers of the lines in each run.
std::vector<std::string> lines_by_run(const Imported& imported) {
    std::vector<std::string> runs;
    for (const ResultFile& file : imported.runs) {
        std::string& lines = runs.emplace_back();
        for (const results::Row& row : file.rows) lines += row.quoted.front();
    }
    return runs;
}

TEST(ImportedRepeat, RunsThatTakeTurnsAreKeptApart) {
    EXPECT_THAT(lines_by_run(imported_in_order("aabb")), ElementsAre("13", "24"));
    EXPECT_THAT(lines_by_run(imported_in_order("ababcc")), ElementsAre("125", "346"));
    EXPECT_THAT(lines_by_run(imported_in_order("aaabbb")), ElementsAre("14", "25", "36"));
}

TEST(ImportedRepeat, AFigureWhoseTurnIsUnknownIsListed) {
    const Imported imported = imported_in_order("aabcc");
    EXPECT_THAT(lines_by_run(imported), ElementsAre("14", "25"));
    EXPECT_THAT(imported.unmapped, ElementsAre(has_reason(3, "take turns")));
}

TEST(ImportedRepeat, RunsInSequenceGetAWarningOnlyIfTheyDiffer) {
    const Imported alike = imported_in_order("abab");
    EXPECT_THAT(lines_by_run(alike), ElementsAre("12", "34"));
    EXPECT_THAT(alike.runs.at(1).run.notes, Not(Contains(HasSubstr("Warning"))));
    const Imported different = imported_in_order("ababc");
    EXPECT_THAT(lines_by_run(different), ElementsAre("12", "345"));
    EXPECT_THAT(different.runs.at(1).run.notes, Contains(HasSubstr("start in line 3")));
}

TEST(ImportedRepeat, KeepsTheBannersBlockSize) {
    const std::string line = "SHA-256   2000 KiB took 1.000 seconds, 2000.000 KiB/s\n";
    const Imported imported =
        imported_from("wolfCrypt Benchmark (block bytes 16384, min 1.0 sec each)\n" + line + line);
    EXPECT_EQ(imported.runs.at(1).rows.at(0).id, "crypto.hash.sha256/16384");
}

}  // namespace
}  // namespace espbench::test
