// What this program knows of its own build, beyond what the port says.
#pragma once

#include "core/port.hpp"
#include "crypto/provider.hpp"

namespace espbench::console {

void for_each_option(const auto& visit) {
    for (const BuildOption& option : port::target().options) visit(option);
    for (const crypto::Provider* library : crypto::providers()) {
        for (const BuildOption& option : library->options()) visit(option);
    }
}

}  // namespace espbench::console
