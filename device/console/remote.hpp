// The device's end of the tool's protocol (device/console/README.md).
#pragma once

#include "console/reply.hpp"
#include "console/requests.hpp"
#include "console/session.hpp"
#include "core/frame.hpp"

namespace espbench::console {

// Answers each request once. One that is repeated gets the reply again.
class Remote {
public:
    explicit Remote(Session& session)
        : session_(session), requests_(session), reply_(session.input, session.out) {}

    void handle(const Frame& frame);

private:
    void answer(const Frame& request);

    Session& session_;
    Requests requests_;
    Reply reply_;
};

}  // namespace espbench::console
