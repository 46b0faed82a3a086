#include "protocols/syslog/syslog.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <utility>

namespace espbench::syslog {
namespace {

constexpr const char* kFormatting = "formatting a syslog message";
constexpr std::size_t kLongestName = 32;

bool is_visible(std::string_view text, std::size_t longest) {
    return text.size() <= longest && (text.empty() || is_word(text));
}

Status write_field(Writer& out, std::string_view field, std::size_t longest) {
    EB_TRY(require(is_visible(field, longest), kFormatting,
                   "a header field is too long, or is not visible ASCII"));
    out.print(field.empty() ? "-" : field, ' ');
    return {};
}

Status write_name(Writer& out, std::string_view name) {
    EB_TRY(require(!name.empty() && is_visible(name, kLongestName) &&
                       name.find_first_of("=]\"") == std::string_view::npos,
                   kFormatting, "a name in the structured data is not allowed"));
    out.print(name);
    return {};
}

Status write_time(Writer& out, std::optional<std::int64_t> unix_time_ms) {
    if (!unix_time_ms) return write_field(out, "", 0);
    constexpr std::int64_t kYear10000Ms = 253'402'300'800'000;
    EB_TRY(require(*unix_time_ms >= 0 && *unix_time_ms < kYear10000Ms, kFormatting,
                   "the time is out of range"));
    const std::time_t seconds = *unix_time_ms / 1000;
    std::tm utc{};
    std::array<char, 20> text{};
    std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%S", gmtime_r(&seconds, &utc));
    // A thousand is added, and its digit dropped, for the leading zeros.
    out.print(text.data(), '.', Text<4>(1000 + *unix_time_ms % 1000).view().substr(1), "Z ");
    return {};
}

void write_escaped(Writer& out, std::string_view value) {
    for (std::size_t special = 0;
         (special = value.find_first_of("\"\\]")) != std::string_view::npos;
         value.remove_prefix(special + 1)) {
        out.print(value.substr(0, special), '\\', value[special]);
    }
    out.print(value);
}

Status write_element(Writer& out, const Element& element) {
    out.print('[');
    EB_TRY(write_name(out, element.id));
    for (const Parameter& parameter : element.parameters) {
        out.print(' ');
        EB_TRY(write_name(out, parameter.name));
        out.print("=\"");
        write_escaped(out, parameter.value);
        out.print('"');
    }
    out.print(']');
    return {};
}

}  // namespace

Status format(const Message& message, MessageText& out) {
    EB_TRY(require(message.facility <= 23 && message.severity <= 7, kFormatting,
                   "there is no such facility or severity"));
    out.truncate(0);
    out.print('<', message.facility * 8 + message.severity, ">1 ");
    EB_TRY(write_time(out, message.unix_time_ms));
    // RFC 5424 §6 gives the lengths.
    EB_TRY(write_field(out, message.hostname, 255));
    EB_TRY(write_field(out, message.application, 48));
    EB_TRY(write_field(out, message.process, 128));
    EB_TRY(write_field(out, message.type, 32));
    if (message.elements.empty()) out.print('-');
    for (const Element& element : message.elements) EB_TRY(write_element(out, element));
    // The byte-order mark declares the text to be UTF-8 (§6.4).
    if (!message.text.empty()) out.print(" \xef\xbb\xbf", message.text);
    return require(!out.full(), kFormatting, "it is longer than 2048 bytes");
}

Status FrameWriter::add(std::string_view message) {
    const Text<21> length(message.size(), ' ');
    const std::size_t size = length.size() + message.size();
    EB_TRY(require(size <= buffer_.size(), "framing a syslog message",
                   "it is longer than the buffer"));
    if (size > buffer_.size() - used_) EB_TRY(flush());
    std::ranges::copy(bytes_of(message), std::ranges::copy(bytes_of(length), &buffer_[used_]).out);
    used_ += size;
    return {};
}

Status FrameWriter::flush() {
    if (used_ == 0) return {};
    return stream_.write(buffer_.first(std::exchange(used_, 0)));
}

}  // namespace espbench::syslog
