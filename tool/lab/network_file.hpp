// The user's description of the networks to use, which keeps secrets off the command line. Each
// line is NAME=VALUE, and a name or a secret is taken exactly as it stands (docs/network.md).
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace espbench::lab {

// By the device's names for them.
using Settings = std::map<std::string, std::string, std::less<>>;

// These throw BadInput, and never quote a value. Certificates and keys are read and become DER.
// `warnings` gets one for each value that holds what its writer may not have meant as part of it.
Settings parse_network_file(std::string_view bytes, const std::filesystem::path& path,
                            std::vector<std::string>* warnings = nullptr);
// Prints the warnings. An empty `path` means network.conf in the state folder, which need not
// exist.
Settings read_network_file(const std::filesystem::path& path);

std::string value_or(const Settings& settings, std::string_view name, std::string_view otherwise);

}  // namespace espbench::lab
