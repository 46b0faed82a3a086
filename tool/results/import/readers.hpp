// A reader for each benchmark's lines. Each changes its state only on a line that it understands.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "results/import/figure.hpp"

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

}  // namespace espbench::results
