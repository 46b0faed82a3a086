#include "advice/check/buffers.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace espbench::advice {
namespace {

using enum Reason::Weight;

// RFC 5246 §7.4.2 and RFC 8446 §4.4.2.
std::size_t size_of_message(const lab::Chain& chain, bool is_tls13) {
    return lab::to_der(chain).size() + (is_tls13 ? 8 + 5 * chain.size() : 7 + 3 * chain.size());
}

Obstacle to_be_lengthened(std::string text, const Scene& scene, const char* direction,
                          std::size_t length) {
    const sdk::Project& project = scene.project();
    return to_be_set("buffer", std::move(text),
                     {project.line_for(project.buffer_option(direction), std::to_string(length))});
}

std::optional<Obstacle> too_long_to_send(std::string_view step, const Scene& scene) {
    const unsigned room = scene.project().number(scene.project().buffer_option("OUT"));
    if (step != "client_certificate" || scene.shown() == nullptr) {
        return to_be_lengthened(
            fmt::format("The output buffer of {} B is too short for {}.", room, step), scene, "OUT",
            std::max(4096U, 2 * room));
    }
    const std::size_t size = size_of_message(*scene.connection().client, scene.is_tls13());
    const std::string text = fmt::format(
        "The client's certificate message has {} B, and the output buffer {} B.", size, room);
    if (size > kLongestRecord)
        return Obstacle{{no, "buffer", text, "Send fewer or smaller certificates."}};
    return to_be_lengthened(text, scene, "OUT", (size + 1023) / 1024 * 1024);
}

std::optional<Obstacle> too_long_to_receive(const trial::Report& report, const Scene& scene) {
    const unsigned room = scene.project().number(scene.project().buffer_option("IN"));
    const auto [type, size] = longest_message(scene);
    const std::size_t needed = std::max<std::size_t>(size, record_in("", report));
    if (needed <= room) return std::nullopt;
    const bool is_request = size > room && type == SSL3_MT_CERTIFICATE_REQUEST;
    const std::string what =
        is_request
            ? fmt::format("request for a certificate names {} CAs in",
                          scene.survey.request.value_or(lab::ClientRequest()).authorities.size())
        : size <= room                ? "longest record has"
        : type == SSL3_MT_CERTIFICATE ? "certificate message has"
                                      : "longest message has";
    const std::string text = fmt::format("The server's {} {} B, and the input buffer has {} B.",
                                         what, size > room ? size : needed, room);
    if (size <= kLongestRecord && room < kLongestRecord)
        return to_be_lengthened(text, scene, "IN", kLongestRecord);
    if (!is_request) return Obstacle{{no, "buffer", text, "Send fewer or smaller certificates."}};
    return Obstacle{{no, "buffer", text,
                     "Have the server name only your devices' CA, or none. No option makes the "
                     "buffer longer than 16,384 B."},
                    [](Situation& situation) {
                        situation.lists_no_authorities = true;
                        situation.is_supposed = true;
                    }};
}

}  // namespace

Buffers fixed_buffers(const sdk::Project& project) {
    return {project.number(project.buffer_option("IN")) + kBufferOverhead,
            project.number(project.buffer_option("OUT")) + kBufferOverhead};
}

lab::Message longest_message(const Scene& scene) {
    const lab::Message chain{SSL3_MT_CERTIFICATE,
                             size_of_message(*scene.survey.chain, scene.is_tls13())};
    return scene.survey.longest.size > chain.size ? scene.survey.longest : chain;
}

std::uint32_t record_in(std::string_view phase, const trial::Report& report) {
    std::uint32_t longest = 0;
    for (const trial::Step& step : report.steps) {
        if (phase.empty() || phase == step.name.data()) longest = std::max(longest, step.record);
    }
    return longest;
}

std::optional<Obstacle> too_long_for_buffer(const trial::Report& report, const Scene& scene) {
    // Mbed TLS's BAD_INPUT_DATA, INVALID_RECORD, BUFFER_TOO_SMALL and INTERNAL_ERROR.
    constexpr std::array kCodes{-0x7100, -0x7200, -0x6a00, -0x6c00};
    if (std::ranges::count(kCodes, report.code) == 0) return std::nullopt;
    const std::string_view step = report.failed_in.data();
    const unsigned room = scene.project().number(scene.project().buffer_option("IN"));
    if (step == trial::kClosing && room < kLongestRecord) {
        return to_be_lengthened(
            fmt::format("After the handshake the server sends a record, such as a session ticket, "
                        "that is longer than the input buffer's {} B.",
                        room),
            scene, "IN", kLongestRecord);
    }
    return step.starts_with("client_") ? too_long_to_send(step, scene)
                                       : too_long_to_receive(report, scene);
}

Reasons mind_buffers(const Scene& scene) {
    const sdk::Project& project = scene.project();
    const std::string option = project.buffer_option("IN");
    const unsigned room = project.number(option);
    if (room >= kLongestRecord) return {};
    return {{warning, "buffer",
             fmt::format("The input buffer has {} B, and after the handshake a server may send "
                         "records of 16,384 B.",
                         room),
             fmt::format("Make sure that this one does not, or set {}.",
                         project.line_for(option, std::to_string(kLongestRecord)))}};
}

}  // namespace espbench::advice
