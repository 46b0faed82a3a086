#include "console/upload.hpp"

#include "core/frame.hpp"
#include "core/port.hpp"
#include "core/settings.hpp"

namespace espbench::console {
namespace {

Result<Text<15>> setting_name(Words arguments) {
    if (arguments.empty() || !settings::is_valid_name(arguments[0])) return kMalformed;
    return Text<15>(arguments[0]);
}

}  // namespace

Status Upload::answer(std::string_view verb, Words arguments, JsonWriter& json) {
    if (verb == "checksum") {
        const Text<15> name = EB_TRY(setting_name(arguments));
        const Buffer stored = EB_TRY(port::load(name.c_str()));
        json.value(crc32(text_of(stored)));
        return {};
    }
    Status status = kMalformed;
    if (verb == "upload") status = begin(arguments);
    if (verb == "piece") status = add_piece(arguments);
    if (verb == "keep" || verb == "use") status = finish(arguments, verb == "keep");
    if (status) json.value(true);
    return status;
}

// upload SIZE
Status Upload::begin(Words arguments) {
    const auto size =
        arguments.size() == 1 ? parse_number<std::size_t>(arguments[0]) : std::nullopt;
    if (!size || *size > settings::kMaxValueSize) return kMalformed;
    value_ = EB_TRY(Buffer::zeroed(*size));
    return {};
}

// piece OFFSET HEX
Status Upload::add_piece(Words arguments) {
    auto at = arguments.size() == 2 ? parse_number<std::size_t>(arguments[0]) : std::nullopt;
    if (!at || arguments[1].size() % 2 != 0) return kMalformed;
    for (std::string_view digits = arguments[1]; !digits.empty(); digits.remove_prefix(2)) {
        const auto byte = parse_number<std::uint8_t>(digits.substr(0, 2), 16);
        if (!byte || *at >= value_.size()) return kMalformed;
        value_[(*at)++] = *byte;
    }
    return {};
}

// keep NAME CRC, or use NAME CRC
Status Upload::finish(Words arguments, bool for_good) {
    const Text<15> name = EB_TRY(setting_name(arguments));
    Buffer value = std::move(value_);
    EB_TRY(require(
        arguments.size() == 2 && parse_number<std::uint32_t>(arguments[1]) == crc32(text_of(value)),
        "uploading a setting", "it did not arrive whole"));
    return for_good ? port::store(name.c_str(), value)
                    : settings::override_for_this_run(name.c_str(), std::move(value));
}

}  // namespace espbench::console
