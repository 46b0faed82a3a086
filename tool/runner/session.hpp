// A device with all that its cases need. Whatever measures a case does so through this.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "runner/media.hpp"
#include "runner/preparation.hpp"

namespace espbench::runner {

struct Target {
    std::string kind = "host";
    std::string port;  // Takes the place of `kind`.
    unsigned baud_rate = 115200;
    std::string profile{};  // That which it must have. For rv32, empty means stock.
    std::string program{};  // The user's own device program, in place of espbench's.
};

// Each builds the target first, where that is the tool's job.
std::filesystem::path rv32_image_of(const Target& target);
std::unique_ptr<link::Channel> open_target(const Target& target);

class Session {
public:
    using Pass = link::Device::Pass;

    // `preparation` must outlive it.
    Session(std::unique_ptr<link::Device> device, Preparation& preparation);
    Session(std::unique_ptr<link::Channel> channel, Preparation& preparation)
        : Session(std::make_unique<link::Device>(std::move(channel)), preparation) {}

    link::Device& device() { return *device_; }
    [[nodiscard]] const std::vector<link::CaseEntry>& offered() const { return offered_; }

    // Tells the device what to write to, which can change the cases that it offers.
    void use(const MediaOptions& media);
    // Joins the network and starts the servers, as far as the cases to come need that. Call it
    // before the first of them: on rv32, a case with fixed seeds leaves the device unable to join.
    void prepare(Needs needs);
    // Records the link's own speed. A lab that cannot be reached is diagnosed here, once.
    void measure_link();
    // One of the cases that it was prepared for, as link::Device::measure() does it.
    results::Row measure(const link::CaseEntry& entry, std::uint32_t samples,
                         Pass pass = Pass::with_memory);
    // For a session of one case: prepares for the default library's of that id, and measures it.
    results::Row measure(const std::string& id, std::uint32_t samples);
    const link::CaseEntry& prepare_for(const std::string& id);
    // The latest case, for a message.
    [[nodiscard]] const std::string& current() const { return current_; }

    // It starts with the device's description, and gains what is learnt of the network.
    results::ResultFile& file() { return file_; }
    // Null if the file has none for that case.
    results::Row* row_for(const link::CaseEntry& entry);
    // Puts the row into the file, in the place of an earlier one.
    const results::Row& keep(const link::CaseEntry& entry, results::Row row);

private:
    std::unique_ptr<link::Device> device_;
    Preparation& preparation_;
    std::vector<link::CaseEntry> offered_;
    Needs prepared_ = Needs::nothing;
    bool is_networked_ = false;
    std::string current_ = "the set-up";
    results::ResultFile file_;
};

}  // namespace espbench::runner
