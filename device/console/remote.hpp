// The device's end of the tool's protocol (docs/protocol.md).
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "console/requests.hpp"
#include "console/session.hpp"
#include "core/frame.hpp"
#include "core/owned.hpp"

namespace espbench::console {

// Answers each request once, and keeps the reply until the next, to send again what was lost.
class Remote {
public:
    explicit Remote(Session& session) : session_(session), requests_(session) {}

    void handle(const Frame& frame);

private:
    class Reply final : public Writer {
    public:
        void write(std::string_view text) override;
        [[nodiscard]] std::string_view text() const;

    private:
        Array<char> storage_;
        std::size_t size_ = 0;
        bool overflowed_ = false;
    };

    void answer(const Frame& request);
    void send_reply(std::size_t first_part);
    void send(const Frame& frame);

    Session& session_;
    Requests requests_;
    std::optional<std::uint16_t> answered_;  // The sequence number; empty until the greeting.
    Reply reply_;
};

}  // namespace espbench::console
