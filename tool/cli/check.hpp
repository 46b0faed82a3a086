#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sdk/project.hpp"

namespace espbench::cli {

struct CheckOptions {
    std::vector<std::string> chips;
    std::string results;
    sdk::ProjectOptions project;

    std::string chain;
    std::string server;
    std::string ca;
    std::string name;
    std::string client_certificate;

    std::uint64_t heap = 0;
    std::uint64_t largest_block = 0;

    double active_ma = 0;
    double idle_ma = 0;
    double sleep_ma = 0;
    double interval_s = 0;  // 0 asks for no charge.
    std::optional<double> association_s;
    double round_trip_ms = 50;

    std::string format = "table";
};
int check(const CheckOptions& options);

}  // namespace espbench::cli
