#pragma once

#include <string>
#include <utility>
#include <vector>

#include "lab/snmp_codec.hpp"

namespace espbench::test {

// Each SNMP case's id, and its answer as the lab's codec computes it on OpenSSL.
std::vector<std::pair<std::string, lab::snmp::Data>> snmp_answers();

}  // namespace espbench::test
