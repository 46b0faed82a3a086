#pragma once

#include "crypto/tls.hpp"

namespace espbench::crypto::wolf {

// wolfSSL shakes hands in one call. While this lives, `observer` hears of each message that the
// library begins to build or to process, under the name that Mbed TLS's adapter gives it.
class StateWatch {
public:
    explicit StateWatch(TlsConnection::StateObserver observer);
    StateWatch(const StateWatch&) = delete;
    StateWatch& operator=(const StateWatch&) = delete;
    ~StateWatch();

    [[nodiscard]] const char* state() const { return state_; }
    void enter(const char* state);

private:
    TlsConnection::StateObserver observer_;
    const char* state_ = "client_hello";
};

}  // namespace espbench::crypto::wolf
