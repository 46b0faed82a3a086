#include "crypto/modmult/provider.hpp"
#include "crypto/modmult/unit/unit.hpp"

namespace espbench::crypto::modmult {

std::string_view Modmult::name() const {
    return "modmult";
}

std::string_view Modmult::version() const {
    return unit_name();
}

}  // namespace espbench::crypto::modmult
