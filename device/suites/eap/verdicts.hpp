// What networks and servers have said to credentials in this run. Refused ones are not shown again,
// since a few wrong passwords lock an account.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "core/bytes.hpp"
#include "core/result.hpp"

namespace espbench::suites {

// Credentials, and one way of showing them.
class Showing {
public:
    Showing() = default;
    // `parts` tell these credentials from others. `way` is under 8.
    Showing(std::initializer_list<Bytes> parts, unsigned way);

    // Where another way has been accepted, one refusal is of its own way alone.
    [[nodiscard]] Status is_allowed() const;
    // In any way.
    [[nodiscard]] bool was_accepted() const;

    void accept() const;
    void refuse() const;

    bool operator==(const Showing&) const = default;

private:
    std::uint32_t fingerprint_ = 0;
    std::uint8_t way_bit_ = 0;
};

}  // namespace espbench::suites
