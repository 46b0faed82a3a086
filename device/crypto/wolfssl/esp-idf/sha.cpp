// The port leaves a hash's state in the SHA unit from its first block to its last, which for a
// handshake spans waits for the network. To hold ESP-IDF's lock that long would stop Wi-Fi.
#include <wolfssl/wolfcrypt/settings.h>

#if defined(ESPBENCH_WOLFSSL_HARDWARE_SHA)
#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include <hal/sha_ll.h>
#include <wolfssl/wolfcrypt/sha.h>
#include <wolfssl/wolfcrypt/sha256.h>
#include <wolfssl/wolfcrypt/sha512.h>

#include "held_unit.hpp"

#if CONFIG_SOC_SHA_SUPPORT_RESUME
// Their header differs by chip and by version.
extern "C" void esp_sha_acquire_hardware();
extern "C" void esp_sha_release_hardware();

namespace {

// As Mbed TLS's port does, it holds the lock for one call, and keeps the state in RAM between
// calls.
class Unit {
public:
    bool claim(esp_sha_type type) {
        type_ = type;
        switch_on();
        return true;
    }

    void vacate() {
        type_.reset();
        lock_.give_back();
    }

    void resume() {
        if (!type_) return;
        switch_on();
        sha_ll_write_digest(*type_, state_.data(), state_.size());
    }

    void pause() {
        if (!type_ || !lock_.is_held()) return;
        while (sha_ll_busy()) {
        }
        sha_ll_read_digest(*type_, state_.data(), state_.size());
        lock_.give_back();
    }

private:
    // Since ESP-IDF 5.5, starting a block no longer sets the mode, which the port counts on.
    void switch_on() {
        lock_.take();
        REG_WRITE(SHA_MODE_REG, *type_);
    }

    espbench::wolfssl_locks::HeldUnit<esp_sha_acquire_hardware, esp_sha_release_hardware> lock_;
    std::optional<esp_sha_type> type_;  // Of the hash that has the unit.
#if CONFIG_SOC_SHA_SUPPORT_SHA512
    std::array<std::uint32_t, 16> state_{};
#else
    std::array<std::uint32_t, 8> state_{};
#endif
};

Unit unit;

template <class Hash, class... Arguments>
int with_unit(int (*call)(Hash*, Arguments...), Hash* hash, Arguments... arguments) {
    // A hash that the chip's unit lacks has no such member.
    if constexpr (requires { hash->ctx; }) {
        if (hash != nullptr && hash->ctx.mode == ESP32_SHA_HW) unit.resume();
    }
    const int code = call(hash, arguments...);
    unit.pause();
    return code;
}

}  // namespace

#define EB_WRAP(function, parameters, ...)                \
    extern "C" int __real_##function parameters;          \
    extern "C" int __wrap_##function parameters {         \
        return with_unit(__real_##function, __VA_ARGS__); \
    }
#define EB_WRAP_HASH(Hash)                                                                \
    EB_WRAP(Hash##Update, (Hash * hash, const byte* data, word32 size), hash, data, size) \
    EB_WRAP(Hash##Final, (Hash * hash, byte * digest), hash, digest)                      \
    EB_WRAP(Hash##GetHash, (Hash * hash, byte * digest), hash, digest)                    \
    EB_WRAP(Hash##Copy, (Hash * hash, Hash * copy), hash, copy)

EB_WRAP_HASH(wc_Sha)
EB_WRAP_HASH(wc_Sha224)
EB_WRAP_HASH(wc_Sha256)
EB_WRAP_HASH(wc_Sha384)
EB_WRAP_HASH(wc_Sha512)
#else
#include <sha/sha_parallel_engine.h>

namespace {

// The first ESP32 cannot be given a state back. There, whoever finds an engine taken hashes in
// software. The three engines share their memory, so the port needs them all.
class Unit {
public:
    bool claim(esp_sha_type /*type*/) {
        while (taken_ < kEngines.size() && esp_sha_try_lock_engine(kEngines[taken_])) ++taken_;
        return taken_ == kEngines.size();
    }

    void vacate() {
        while (taken_ > 0) esp_sha_unlock_engine(kEngines[--taken_]);
    }

private:
    static constexpr std::array kEngines{SHA1, SHA2_256, SHA2_512};
    std::size_t taken_ = 0;
};

Unit unit;

}  // namespace
#endif

extern "C" {

int __real_esp_sha_try_hw_lock(WC_ESP32SHA* context);
int __wrap_esp_sha_try_hw_lock(WC_ESP32SHA* context) {
    const bool had_unit = context != nullptr && context->mode == ESP32_SHA_HW;
    const int code = __real_esp_sha_try_hw_lock(context);
    if (code != ESP_OK || had_unit || context->mode != ESP32_SHA_HW) return code;
    if (unit.claim(static_cast<esp_sha_type>(context->sha_type))) return ESP_OK;
    esp_sha_hw_unlock(context);
    context->mode = ESP32_SHA_SW;
    return ESP_OK;
}

// The claim switches the unit on, once it has the lock.
void espbench_sha_on(int /*module*/) {}
void espbench_rom_sha_on() {}

void espbench_sha_off(int /*module*/) {
    unit.vacate();
}

void espbench_rom_sha_off() {
    unit.vacate();
}

}  // extern "C"
#endif
