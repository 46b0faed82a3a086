#include "core/row.hpp"

namespace espbench {

void describe(const Error& error, Writer& out) {
    if (error.step != nullptr) out.print(error.step, ": ");
    out.print(error.cause);
    // Libraries list their negative codes in hexadecimal, and systems their errno in decimal.
    if (error.code < 0)
        out.print(" (-0x", Hex{0U - static_cast<std::uint32_t>(error.code), 4}, ')');
    if (error.code > 0) out.print(" (error ", error.code, ')');
}

}  // namespace espbench
