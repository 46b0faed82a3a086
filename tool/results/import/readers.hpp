// A reader for each benchmark's lines. Each changes its state only on a line that it understands.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "results/import/figure.hpp"
#include "results/model.hpp"

namespace espbench::results {

// wolfCrypt's units are left as printed, for settle_wolfcrypt_units().
Reading read_wolfcrypt_text(std::string_view line);

class WolfCryptCsvReader {
public:
    // The unit of a row whose table does not tell it.
    static constexpr std::string_view kUnknownUnit = "?/s";

    Reading read(std::string_view line);

private:
    using Cells = std::vector<std::string>;

    char separator_ = ',';
    bool rows_end_in_separator_ = false;
    Cells symmetric_columns_;
    Cells asymmetric_columns_;
};

Reading read_mbedtls(std::string_view line);

class OpenSslReader {
public:
    Reading read(std::string_view line);

private:
    [[nodiscard]] Reading read_throughput(std::string_view line) const;
    [[nodiscard]] Reading read_public_key(std::string_view line) const;

    std::vector<std::uint64_t> sizes_;
    std::vector<std::string> operations_;
};

// For text that no reader understands: whether it has a rate, a duration, or the numbers of a
// table's row.
bool has_figure(std::string_view line);

// Whether it has a rate. ESP-IDF's own messages are full of durations.
bool has_rate(std::string_view message);

// Every `export json` of a device in `printed`, among prompts, tables and log messages, and however
// it was wrapped. Throws FormatError for one that is damaged.
std::vector<ResultFile> exports_in(std::string_view printed);

// The line up to where a message of ESP-IDF's log begins: another task can print at any moment.
std::string_view before_log_message(std::string_view line);

}  // namespace espbench::results
