// The subcommands, a file for each. Each returns the exit status, or throws (support/errors.hpp).
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/report.hpp"
#include "core/lab_ports.hpp"
#include "runner/preparation.hpp"
#include "runner/selection.hpp"
#include "runner/target.hpp"

namespace espbench::cli {

struct RunOptions {
    TargetOptions target;
    Selection selection;
    NetworkOptions network;
    std::string profile;
    bool quick = false;
    std::uint32_t samples = 0;
    std::string output;
    bool details = false;
    std::string html;                  // Where to write the HTML report too.
    std::vector<std::string> ports{};  // Two or more take the place of `target`.
    bool resume = false;
    std::uint32_t soak_s = 0;
};
int run(const RunOptions& options);

struct ListOptions {
    TargetOptions target;
    Selection selection;
};
int list(const ListOptions& options);

int console(const TargetOptions& options);

int pki(const NetworkOptions& options);

struct LabOptions {
    NetworkOptions network;
    std::string listen = lab::kLoopback;
    std::uint16_t first_port = kLabFirstPort;
};
int serve_lab(const LabOptions& options);

struct ProvisionOptions {
    TargetOptions target;
    NetworkOptions network;
};
int provision(const ProvisionOptions& options);

}  // namespace espbench::cli
