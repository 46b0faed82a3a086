// The CPU's work on an update, priced by the model from the counts that ship with the tool.
#pragma once

#include <string_view>

#include "advice/check/buffers.hpp"
#include "results/bounded.hpp"
#include "sdk/project.hpp"

namespace espbench::advice {

// In nanoseconds for each of the longest records.
struct RecordWork {
    results::Bounded receiving;  // TCP/IP and decryption.
    results::Bounded hashing;    // With SHA-256, as the image's check does.
};

// `suite` is OpenSSL's name. Throws model::NoEstimate for a cipher or a level that is not counted.
RecordWork price_record(std::string_view suite, const sdk::Setup& setup);

}  // namespace espbench::advice
