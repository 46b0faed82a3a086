// Finding the codecs' rows, and naming them and their figures.
#pragma once

#include <string>
#include <vector>

#include "advice/findings/figures.hpp"

namespace espbench::advice::findings::codecs {

using results::Row;
using Rows = std::vector<const Row*>;

// How much one message holds.
struct Load {
    const char* mode;
    const char* name;
};
inline constexpr Load kReading{"reading", "one reading"};
inline constexpr Load kBatch{"batch", "a batch"};

// The rows that fit, and that name their library and a size. A user's own case has other data, and
// names none. Several libraries can serve one case.
Rows library_rows(const Figures& figures, Traits pattern);
Rows encoders(const Figures& figures, Load load);
// One library's rows for the algorithm, the smallest input first.
Rows compressions(const Figures& figures, const std::string& algorithm);
// The algorithms that have any.
std::vector<std::string> compressors(const Figures& figures);

// The first that is JSON's, or null.
const Row* json_among(const Rows& rows);
// Of a row from library_rows().
double encoded_size(const Row& row);

// "JSON".
std::string format_of(const Row& row);
// "JSON (cjson)", or "heatshrink" where the library is the algorithm.
std::string with_library(const Row& row);

// How many times as long the rival's first call takes, with cold caches. It takes a chip's times.
std::optional<double> gain_when_cold(const Row& own, const Row& rival, const Figures& figures);

// Libraries share ids, and a ground names each once.
void cite_once(const Row& row, Ground& ground);

// "87 %".
Amount percent_amount(double share);
Amount bytes_amount(double bytes);
// "1.2 Mbit/s".
Amount link_rate_amount(double bits_per_s);

}  // namespace espbench::advice::findings::codecs
