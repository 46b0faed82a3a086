#include "core/text.hpp"

#include <cstdio>
#include <cstdlib>

namespace espbench {

void Writer::put(Decimal number) {
    std::array<char, 40> text{};
    std::snprintf(text.data(), text.size(), "%.*f", number.decimals, number.value);
    write(text.data());
}

void Writer::put(Hex number) {
    std::array<char, 12> text{};
    std::snprintf(text.data(), text.size(), "%0*lx", number.digits,
                  static_cast<unsigned long>(number.value));
    write(text.data());
}

void Writer::put(Column column) {
    if (column.width < 0) write(column.text);
    for (int used = static_cast<int>(column.text.size()); used < std::abs(column.width); ++used) {
        write(" ");
    }
    if (column.width >= 0) write(column.text);
}

}  // namespace espbench
