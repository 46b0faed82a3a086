// Whether a project's build, on its chip, can use the certificates at all.
#pragma once

#include "advice/check/path.hpp"
#include "advice/check/verdict.hpp"
#include "lab/offer.hpp"

namespace espbench::advice {

struct Certificates {
    const Path& server;
    const Path* client;  // Null unless one is sent.
    bool is_tls13;
};

// Keys, curves and hashes, and the record buffers. These are the same on every chip.
Reasons judge_build(const Certificates& certificates, const sdk::Project& project);

// Keys and groups against the chip's accelerators.
Reasons judge_units(const Certificates& certificates, const lab::Offer& agreed,
                    const sdk::Setup& setup);

}  // namespace espbench::advice
