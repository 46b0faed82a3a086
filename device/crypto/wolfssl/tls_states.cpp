#include "crypto/wolfssl/tls_states.hpp"

#include <wolfssl/wolfcrypt/logging.h>

namespace espbench::crypto::wolf {
namespace {

StateWatch* watch = nullptr;

const char* state_name(int function) {
    switch (function) {
        case WC_FUNC_CLIENT_HELLO_SEND: return "client_hello";
        case WC_FUNC_SERVER_HELLO_DO: return "server_hello";
        case WC_FUNC_ENCRYPTED_EXTENSIONS_DO: return "encrypted_extensions";
        case WC_FUNC_CERTIFICATE_DO: return "server_certificate";
        case WC_FUNC_SERVER_KEY_EXCHANGE_DO: return "server_key_exchange";
        case WC_FUNC_CERTIFICATE_REQUEST_DO: return "certificate_request";
        case WC_FUNC_CERTIFICATE_VERIFY_DO: return "server_certificate_verify";
        case WC_FUNC_CERTIFICATE_SEND: return "client_certificate";
        case WC_FUNC_CLIENT_KEY_EXCHANGE_SEND: return "client_key_exchange";
        case WC_FUNC_CERTIFICATE_VERIFY_SEND: return "client_certificate_verify";
        case WC_FUNC_FINISHED_SEND: return "client_finished";
        case WC_FUNC_FINISHED_DO: return "server_finished";
        default: return nullptr;
    }
}

}  // namespace

StateWatch::StateWatch(TlsConnection::StateObserver observer) : observer_(observer) {
    watch = this;
}

StateWatch::~StateWatch() {
    watch = nullptr;
}

void StateWatch::enter(const char* state) {
    state_ = state;
    if (observer_) observer_(state);
}

}  // namespace espbench::crypto::wolf

// The hooks of WOLFSSL_FUNC_TIME. NOLINTBEGIN(readability-*): wolfSSL's names.
void WOLFSSL_START(int function) {
    using namespace espbench::crypto::wolf;
    const char* state = state_name(function);
    if (watch != nullptr && state != nullptr) watch->enter(state);
}

void WOLFSSL_END(int /*function*/) {}
// NOLINTEND(readability-*)
