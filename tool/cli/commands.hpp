// The subcommands, a file for each. Each returns the exit status, or throws (support/errors.hpp).
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "advice/check/check.hpp"
#include "advice/policy.hpp"
#include "core/lab_ports.hpp"
#include "runner/run.hpp"
#include "sdk/project.hpp"
#include "sdk/recipe.hpp"
#include "support/errors.hpp"

namespace espbench::cli {

constexpr int exit_status(advice::Answer answer) {
    return std::array{kExitOk, kExitCannotTell, kExitFailed}.at(static_cast<std::size_t>(answer));
}

struct RunOptions {
    runner::Plan plan;
    std::vector<std::string> ports;  // Two or more take the place of the plan's target.
    std::vector<std::string> chips;  // So do these, which are set up as `project` says.
    sdk::ProjectOptions project;
    bool details = false;
    bool brief = false;
    bool constant_time = false;
    std::string html;                 // Where to write the HTML report too.
    std::optional<double> data_rate;  // In bytes a second.
};
int run(const RunOptions& options);

// These two take what they need of a plan.
int list(const runner::Plan& plan);
int provision(const runner::Plan& plan);

int console(const runner::Target& target);

int pki(const runner::NetworkOptions& options);

struct LabOptions {
    runner::NetworkOptions network;
    std::string listen = lab::kLoopback;
    std::uint16_t first_port = kLabFirstPort;
};
int serve_lab(const LabOptions& options);

struct FlashOptions {
    sdk::BoardOptions board;
    sdk::Recipe recipe;
    std::string image;  // A prebuilt one, in place of the recipe.
};
int flash(const FlashOptions& options);

struct SweepOptions {
    runner::Plan plan;
    sdk::BoardOptions board;
    runner::Builds builds;
};
int sweep(const SweepOptions& options);

struct TuneOptions {
    std::string goal = "time";
    std::string chip = "esp32c3";
    std::string only;                  // Words of the changes' names.
    std::vector<std::string> allowed;  // Of advice::known_consents().
    std::string output;                // The fragment's file, if not sdkconfig.GOAL here.
};
int tune(const TuneOptions& options);

struct EstimateOptions {
    std::string counts;  // Empty for those that ship with the tool.
    std::string chip;
    sdk::ProjectOptions project;
    std::vector<std::string> only;
    std::string output;
    bool details = false;
};
int estimate(const EstimateOptions& options);

// The upkeep of the model, whose files are in `folder`.
struct ModelOptions {
    std::string folder;
};
int count_work(const ModelOptions& options);
int pack_images(const ModelOptions& options);
int fit_model(const ModelOptions& options);

struct CheckOptions {
    std::vector<std::string> chips;
    std::string results;
    sdk::ProjectOptions project;

    std::string chain;
    std::string server;
    std::string ca;
    std::string trust;
    lab::Greeting greeting;
    std::string tls_version;
    std::string client_certificate;
    std::string client_key;
    std::string key_in;
    advice::HeapLeft heap;
    advice::Usage usage;

    bool no_advice = false;
    std::string format = "text";
    std::string output;
    std::string fragment;
};
int check(const CheckOptions& options);

}  // namespace espbench::cli
