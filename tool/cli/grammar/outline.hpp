#pragma once

#include <CLI/CLI.hpp>

#include "cli/outline.hpp"

namespace espbench::cli {

Outline outline_of(const CLI::App& app);

}  // namespace espbench::cli
