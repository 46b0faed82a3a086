// The EAP layer of a peer (RFC 3748), below any method.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/owned.hpp"
#include "protocols/eap/packet.hpp"

namespace espbench::eap {

// What takes EAP to the server and back.
class Carrier : public Interface {
public:
    // Sends a response. The packet that answers it is valid until the next call.
    virtual Result<Bytes> exchange(Bytes response) = 0;
};

// A server that never concludes is left after this many packets. The longest message takes 132 of
// 500 bytes.
inline constexpr unsigned kMaxRounds = 256;

// It answers Identity, Notification, repeated requests and other methods by itself, so that a
// method sees only its own requests. A Failure becomes an Error.
class Conversation {
public:
    Conversation(Carrier& carrier, std::string_view identity, Type method)
        : carrier_(carrier), identity_(identity), method_(method) {}

    // Both return the data of the method's next request, or nothing after Success.
    Result<std::optional<Bytes>> open();
    Result<std::optional<Bytes>> respond(Bytes header, Bytes data);

    // How many other methods the server proposed first.
    [[nodiscard]] unsigned naks() const { return naks_; }

private:
    Status prepare(Type type, Bytes header, Bytes data = {});
    Status prepare_own_answer(const Packet& request);
    Result<std::optional<Bytes>> converse();

    Carrier& carrier_;
    std::string_view identity_;
    Type method_;
    std::array<std::uint8_t, kMtu> buffer_{};
    Bytes response_;
    std::optional<std::uint8_t> request_id_;
    bool method_has_begun_ = false;
    unsigned rounds_ = 0;
    unsigned naks_ = 0;
};

}  // namespace espbench::eap
