#pragma once

#include <string>
#include <string_view>

#include "lab/pki.hpp"

namespace espbench::lab {

// A password that is this user's own and lasts as long as the PKI. It gives no other away.
// Its 96 bits take few enough characters for any access point's form.
std::string derived_secret(const Pki& pki, std::string_view purpose);

}  // namespace espbench::lab
