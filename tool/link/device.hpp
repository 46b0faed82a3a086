#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/catalog.hpp"
#include "link/channel.hpp"
#include "link/exchange.hpp"
#include "results/json.hpp"
#include "results/model.hpp"

namespace espbench::link {

struct CaseEntry {
    std::string id;
    std::string provider;
    std::string variant;
    Effort effort = Effort::light;
};

// A device program at the other end of a channel. Losing it throws RunAborted.
class Device {
public:
    // Waits for the device's greeting, through a reset if opening the port caused one.
    explicit Device(std::unique_ptr<Channel> channel);

    [[nodiscard]] const results::Run& description() const { return description_; }
    std::vector<CaseEntry> cases();
    // `samples` is 0 for the stopping rule. A device that restarts in mid-case gives a failed row.
    results::Row measure(const CaseEntry& entry, std::uint32_t samples);

private:
    results::Run greet();
    results::Json ask(const std::string& request, std::chrono::seconds patience);

    std::unique_ptr<Channel> channel_;
    Exchange exchange_;
    std::chrono::seconds patience_{};
    results::Run description_;
};

}  // namespace espbench::link
