// A PKI takes seconds to make, which most tests here would wait for, so each starts with a copy of
// one in its state folder. A test of a first run removes it.
#include <filesystem>

#include <gtest/gtest.h>

#include "lab/pki.hpp"
#include "support/process.hpp"

namespace espbench::test {
namespace {

class ReadyPki : public testing::Environment {
    void SetUp() override {
        // Not shared_pki(), which tests take for a stranger's.
        const lab::Pki original(built("../state-pki"), std::nullopt);
        std::filesystem::create_directories(state_home() / "espbench");
        std::filesystem::copy(original.folder(), state_home() / "espbench/pki",
                              std::filesystem::copy_options::recursive);
    }
};

[[maybe_unused]] const auto* const ready_pki = testing::AddGlobalTestEnvironment(new ReadyPki);

}  // namespace
}  // namespace espbench::test
