// jsmn only finds the tokens. Turning them into numbers is left to its user, and so is timed too.
#include "codecs/records.hpp"

#include <cstdlib>

#include <jsmn.h>

#include "codecs/text_fields.hpp"
#include "core/owned.hpp"

namespace espbench::codecs {
namespace {

constexpr std::size_t kTokensOfReading = 1 + 2 * kFields;

std::string_view text_at(const char* text, const jsmntok_t& token) {
    return {text + token.start, text + token.end};
}

bool read(const char* text, const jsmntok_t* token, Reading& reading) {
    if (token->type != JSMN_OBJECT || token->size != kFields) return false;
    for (std::size_t field = 0; field < kFields; ++field, token += 2) {
        if (!read_field(text_at(text, token[1]), text_at(text, token[2]), reading)) return false;
    }
    return true;
}

Status decode(Bytes message, std::span<Reading> readings) {
    const std::size_t list = readings.size() > 1 ? 1 : 0;
    const std::size_t count = list + readings.size() * kTokensOfReading;
    const auto tokens =
        EB_TRY(Array<jsmntok_t>::adopt(std::malloc(count * sizeof(jsmntok_t)), count));
    const char* const text = text_of(message).data();
    jsmn_parser parser;
    jsmn_init(&parser);
    const int found =
        jsmn_parse(&parser, text, message.size(), tokens.data(), static_cast<unsigned>(count));
    if (found != static_cast<int>(count)) return kNotTheReadings;
    for (std::size_t i = 0; i < readings.size(); ++i) {
        if (!read(text, &tokens[list + i * kTokensOfReading], readings[i])) return kNotTheReadings;
    }
    return {};
}

}  // namespace

extern "C" const Footprint espbench_jsmn_records_footprint;
const RecordFormat espbench_jsmn_records{
    {"jsmn", &espbench_jsmn_records_footprint, "strict, with links to parents"}, nullptr, decode};

}  // namespace espbench::codecs
