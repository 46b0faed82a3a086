// A device that runs inside the tool: the core with an image, and all that the guest asks of a PC.
// It runs only while it is read from. Its settings last as long as it does.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "emulator/guest_network.hpp"
#include "emulator/recorder.hpp"
#include "link/channel.hpp"

namespace espbench::emulator {

class Machine final : public link::Channel {
public:
    using Supervise = std::unique_ptr<Supervisor> (*)(const Image&);
    template <class Kind>
    static std::unique_ptr<Supervisor> supervise_by(const Image& image) {
        return std::make_unique<Kind>(image);
    }

    explicit Machine(std::shared_ptr<const Image> image,
                     Supervise supervise = supervise_by<Recorder>);

    std::string read(std::chrono::milliseconds timeout) override;
    void write(std::string_view bytes) override { input_ += bytes; }
    void reset() override;

    // The kind is the one that it was made with. A reset makes a new one.
    template <class Kind>
    [[nodiscard]] Kind& supervisor() const {
        return dynamic_cast<Kind&>(*supervisor_);
    }
    [[nodiscard]] const Recorder& recorder() const { return supervisor<Recorder>(); }
    [[nodiscard]] auto& settings() { return settings_; }

private:
    // Returns false if the guest waits for input that has not come.
    bool serve_semihosting();
    bool serve_call();
    Result<rv32::Answer> serve(const rv32::Call& call, Bytes data, MutableBytes reply);
    Result<rv32::Answer> serve_network(const rv32::Call& call, Bytes data, MutableBytes reply);

    std::shared_ptr<const Image> image_;
    Supervise supervise_;
    std::unique_ptr<Supervisor> supervisor_;
    GuestNetwork network_;
    std::map<std::string, std::string, std::less<>> settings_;
    std::string input_;
    std::string output_;
    std::string call_;    // As much of it as the guest has written.
    std::string answer_;  // As much as it has not read.
    bool is_asking_ = false;
};

}  // namespace espbench::emulator
