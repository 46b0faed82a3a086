// A scene's handshake, really run: Mbed TLS on the tool's own core, with the project's settings and
// the user's own bytes.
#pragma once

#include <future>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "advice/check/situation.hpp"
#include "runner/trial.hpp"
#include "sdk/rv32_image.hpp"

namespace espbench::advice {

// There is no image, or the client has crashed. The message is the end of a sentence.
class NoRehearsal : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

// It plays each handshake once, however many chips share it. Several threads may use it at once.
class Stage {
public:
    // With no server, one stands in that has the scene's chain, a false key and what was agreed.
    // The result lasts as long as the stage. Throws NoRehearsal.
    const runner::Trial& play(const Scene& scene, const std::optional<HostAndPort>& server,
                              bool tries_resuming);

private:
    using Image = std::shared_ptr<const emulator::Image>;

    Image image_for(const sdk::TrialBuild& build);

    std::mutex images_mutex_;
    std::map<sdk::TrialBuild, Image> images_;
    std::mutex trials_mutex_;
    std::map<std::pair<sdk::TrialBuild, runner::TrialInputs>, std::shared_future<runner::Trial>>
        trials_;
};

}  // namespace espbench::advice
