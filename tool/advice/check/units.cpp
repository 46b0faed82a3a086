#include "advice/check/units.hpp"

#include <fmt/format.h>

#include "model/terms.hpp"

namespace espbench::advice {
namespace {

// Those whose keys the device computes with, and finds too long for the RSA unit.
std::vector<X509*> with_long_keys(const Scene& scene) {
    std::vector<X509*> owners = scene.path.all();
    if (scene.shown() != nullptr && scene.connection().key_place == KeyPlace::software)
        owners.push_back(scene.shown());
    std::erase_if(owners, [&](const X509* owner) {
        return key_type_of(owner).rsa_bits <= scene.project().chip().mpi_bits;
    });
    return owners;
}

std::string exceeds(const X509* owner, const results::Chip& chip) {
    return fmt::format("{} exceeds the RSA unit's {} bits",
                       owner == nullptr ? "The CA's key"
                                        : fmt::format("{} has an {} key, which", name_of(owner),
                                                      key_type_of(owner).label),
                       chip.mpi_bits);
}

// The way round a long key is to stop before it.
std::string way_round(const X509* owner, const Scene& scene) {
    if (owner == scene.shown()) return "Give the device a P-256 key.";
    const std::vector<X509*> path = scene.path.all();
    const auto place = std::ranges::find(path, owner);
    if (place == path.begin()) return "Give the server a P-256 or RSA-2048 key.";
    const X509* below = *(place - 1);
    const KeyType key = key_type_of(below);
    if (place - 1 == path.begin() || key.rsa_bits > scene.project().chip().mpi_bits)
        return "Have the server's certificate issued by a CA with an ECDSA or shorter key.";
    return fmt::format("Trust {} ({}{}) itself, so that the chain ends there.", name_of(below),
                       key.curve != nullptr ? "ECDSA, " : "", key.label);
}

}  // namespace

Obstacles refused_by_units(const runner::Trial& trial, const Scene& scene) {
    const sdk::Project& project = scene.project();
    const sdk::Setup setup = project.setup();
    const bool signs_itself = scene.connection().key_place == KeyPlace::software;
    for (const results::Work& work : trial.full) {
        if (!signs_itself && work.phase == kSigning) continue;
        try {
            static_cast<void>(model::Pricing(setup).unit_for(work));
        } catch (const model::NoEstimate&) {
            if (work.job.is_in_point) {
                return {to_be_turned_on(
                    "accelerator",
                    "The ECC unit lacks a curve of this handshake, and software may not take over.",
                    project, "MBEDTLS_ECC_OTHER_CURVES_SOFT_FALLBACK")};
            }
            const std::vector<X509*> owners = with_long_keys(scene);
            const std::string text =
                exceeds(owners.empty() ? nullptr : owners.front(), *setup.chip) +
                ", and software may not take over.";
            const auto lines = project.lines_to_turn_on("MBEDTLS_LARGE_KEY_SOFTWARE_MPI");
            return {to_be_set(
                "accelerator", text,
                lines.value_or(std::vector{project.line_for("MBEDTLS_HARDWARE_MPI", "n")}))};
        }
    }
    return {};
}

Reasons mind_units(const Scene& scene) {
    if (!scene.project().setup().units.contains("mpi")) return {};
    Reasons reasons;
    for (const X509* owner : with_long_keys(scene)) {
        reasons.push_back(
            {Reason::Weight::warning, "accelerator",
             exceeds(owner, scene.project().chip()) +
                 (owner == scene.shown() ? ". Signing runs at least partly in software."
                                         : ". Its public operation runs in software."),
             way_round(owner, scene)});
    }
    return reasons;
}

}  // namespace espbench::advice
