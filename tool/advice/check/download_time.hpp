// How long esp_https_ota takes. One task reads a whole record, decrypts it, and erases and writes
// flash with the cache off, so those add up. Meanwhile the link can deliver one TCP window.
#pragma once

#include <cstdint>

#include "advice/check/download_work.hpp"
#include "advice/check/verdict.hpp"

namespace espbench::advice {

struct Transfer {
    double bytes = 0;
    double link_bits_per_s = 0;
    double round_trip_s = 0;
    double window = 0;
    bool erases_in_bulk = false;  // In blocks before the data, and not in sectors as it comes.
    Bounded handshake_ns{};
    RecordWork record{};
    Download::Flash flash{};
};

Download::Time time_of_transfer(const Transfer& transfer, const sdk::Setup& setup);

}  // namespace espbench::advice
