#include "suites/wifi/pem.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "core/function_ref.hpp"
#include "crypto/provider.hpp"
#include "protocols/eap/wire.hpp"

namespace espbench::suites::wifi {
namespace {

using Sink = FunctionRef<void(std::string_view)>;

constexpr std::size_t kBytesPerLine = 48;

Status write_line(Bytes bytes, Sink sink) {
    std::array<std::uint8_t, crypto::base64_size(kBytesPerLine) + 1> text{};
    const std::size_t size = EB_TRY(crypto::providers().front()->encode_base64(bytes, text));
    sink(text_of(text).substr(0, size));
    sink("\n");
    return {};
}

Status write_pem(Bytes der, Sink sink) {
    // A SEQUENCE with two bytes of length. No certificate is short or long enough for another.
    constexpr std::uint32_t kOpening = 0x3082;
    while (!der.empty()) {
        eap::Decoder in(der);
        const bool opens_well = in.number(2) == kOpening;
        in.take(in.number(2));
        EB_TRY(require(opens_well && in.ok(), "loading credentials", "a certificate is not DER"));
        sink("-----BEGIN CERTIFICATE-----\n");
        for (eap::Decoder lines(der.first(der.size() - in.rest().size())); !lines.rest().empty();)
            EB_TRY(write_line(lines.take(std::min(lines.rest().size(), kBytesPerLine)), sink));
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
