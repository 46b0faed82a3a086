#include "suites/wifi/pem.hpp"

#include <algorithm>
#include <string_view>

#include "core/function_ref.hpp"
#include "protocols/eap/wire.hpp"

namespace espbench::suites::wifi {
namespace {

using Sink = FunctionRef<void(std::string_view)>;

void write_base64_line(Bytes bytes, Sink sink) {
    constexpr std::string_view kDigits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (eap::Decoder in(bytes); !in.rest().empty();) {
        const std::size_t size = std::min<std::size_t>(in.rest().size(), 3);
        const std::uint32_t group = in.number(size) << (8 * (3 - size));
        for (std::size_t i = 0; i < 4; ++i)
            sink(i <= size ? kDigits.substr(group >> (18 - 6 * i) & 63U, 1) : "=");
    }
    sink("\n");
}

Status write_pem(Bytes der, Sink sink) {
    constexpr std::size_t kBytesPerLine = 48;
    // A SEQUENCE with two bytes of length. No certificate is short or long enough for another.
    constexpr std::uint32_t kOpening = 0x3082;
    while (!der.empty()) {
        eap::Decoder in(der);
        const bool opens_well = in.number(2) == kOpening;
        in.take(in.number(2));
        EB_TRY(require(opens_well && in.ok(), "loading credentials", "a certificate is not DER"));
        sink("-----BEGIN CERTIFICATE-----\n");
        for (eap::Decoder lines(der.first(der.size() - in.rest().size())); !lines.rest().empty();)
            write_base64_line(lines.take(std::min(lines.rest().size(), kBytesPerLine)), sink);
        sink("-----END CERTIFICATE-----\n");
        der = in.rest();
    }
    return {};
}

}  // namespace

Result<Buffer> certificates_to_pem(Bytes der) {
    std::size_t size = 1;
    EB_TRY(write_pem(der, [&](std::string_view text) { size += text.size(); }));
    Buffer pem = EB_TRY(Buffer::zeroed(size));
    eap::Encoder out(pem);
    EB_TRY(write_pem(der, [&](std::string_view text) { out.bytes(bytes_of(text)); }));
    return pem;
}

}  // namespace espbench::suites::wifi
