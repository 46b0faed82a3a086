#pragma once

#include <utility>

namespace espbench::wolfssl_locks {

// One of ESP-IDF's locks, for the one task that runs wolfSSL. Its port switches a unit off twice on
// some paths, so neither call need alternate with the other.
template <void (*Acquire)(), void (*Release)()>
class HeldUnit {
public:
    void take() {
        if (!std::exchange(is_held_, true)) Acquire();
    }
    void give_back() {
        if (std::exchange(is_held_, false)) Release();
    }
    [[nodiscard]] bool is_held() const { return is_held_; }

private:
    bool is_held_ = false;
};

}  // namespace espbench::wolfssl_locks
