#include <algorithm>

#include <mbedtls/ctr_drbg.h>
#include <mbedtls/entropy.h>

#include "core/port.hpp"
#include "crypto/mbedtls/provider.hpp"
#include "crypto/mbedtls/support.hpp"

namespace espbench::crypto::mbed {
namespace {

using DrbgContext = Context<mbedtls_ctr_drbg_context, mbedtls_ctr_drbg_init, mbedtls_ctr_drbg_free>;

int entropy_from_port(void* /*unused*/, unsigned char* out, std::size_t size) {
    return port::entropy({out, size}) ? 0 : MBEDTLS_ERR_ENTROPY_SOURCE_FAILED;
}

class SeededDrbg final : public Generator {
public:
    Status set_up(Bytes seed) {
        seed_ = seed;
        mbedtls_ctr_drbg_set_entropy_len(context_, seed.size());
        EB_TRY(check(mbedtls_ctr_drbg_set_nonce_len(context_, 0), "seeding CTR_DRBG"));
        return check(mbedtls_ctr_drbg_seed(context_, give_seed, this, nullptr, 0),
                     "seeding CTR_DRBG");
    }

    Status generate(MutableBytes out) override {
        return check(mbedtls_ctr_drbg_random(context_, out.data(), out.size()), "CTR_DRBG");
    }

private:
    // Once only: the seed is the caller's memory, and a reseed with it would add nothing.
    static int give_seed(void* self, unsigned char* out, std::size_t size) {
        const Bytes seed = std::exchange(static_cast<SeededDrbg*>(self)->seed_, {});
        if (seed.size() != size) return MBEDTLS_ERR_ENTROPY_SOURCE_FAILED;
        std::ranges::copy(seed, out);
        return 0;
    }

    Bytes seed_;
    DrbgContext context_;
};

}  // namespace

int random_bytes(void* /*unused*/, unsigned char* out, std::size_t size) {
    static DrbgContext drbg;
    static const int seeded = mbedtls_ctr_drbg_seed(drbg, entropy_from_port, nullptr, nullptr, 0);
    return seeded != 0 ? seeded : mbedtls_ctr_drbg_random(drbg, out, size);
}

Result<Owned<Generator>> MbedTls::ctr_drbg(Bytes seed) {
    return make_set_up<SeededDrbg>(seed);
}

}  // namespace espbench::crypto::mbed

// PSA's entropy. ESP-IDF supplies its own, from the same source as the port's.
#if !defined(ESP_PLATFORM)
extern "C" int mbedtls_hardware_poll(void* data, unsigned char* out, std::size_t size,
                                     std::size_t* written) {
    *written = size;
    return espbench::crypto::mbed::entropy_from_port(data, out, size);
}
#endif
