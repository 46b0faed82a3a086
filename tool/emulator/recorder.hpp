// Follows a device program on the core, and books each timed operation's work to its phases and
// jobs. It goes by the image's symbols, so the program is the very one that QEMU counts.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "emulator/jobs.hpp"
#include "emulator/supervisor.hpp"

namespace espbench::emulator {

struct Operation {
    std::vector<results::Work> work;
    std::uint32_t heap_kept = 0;
};

class Recorder final : public Supervisor {
public:
    // `image` must outlive it.
    explicit Recorder(const Image& image);

    Core& core() override { return core_; }
    void restart() override;
    void note_traffic(results::Kind kind, std::size_t bytes, bool is_datagram) override;

    // The operations that have ended since the restart: the first, and the latest.
    [[nodiscard]] const std::optional<Operation>& first() const { return first_; }
    [[nodiscard]] const std::optional<Operation>& latest() const { return latest_; }

private:
    enum class Role : std::uint8_t {
        none,
        job,
        begins,
        enters_phase,
        ends,
        uncounted,
        entropy,
        allocates,
        allocates_array,
        reallocates,
        frees,
    };
    struct Hook {
        Role role = Role::none;
        Describe describe = nullptr;
    };
    struct Frame {
        std::uint32_t return_address = 0;
        std::uint32_t stack = 0;
        results::Job job{};
        std::uint32_t account = 0;
        bool is_counted = true;
        std::int64_t heap_at_start = 0;
        std::optional<std::uint32_t> allocation{};  // The size of the block that it will return.
    };

    static Hook hook_for(const Function& function);

    [[nodiscard]] bool watches(std::size_t function) const override;
    [[nodiscard]] bool is_outside_flash(std::size_t function) const override;
    void entered(std::size_t function) override;
    void reached(std::uint32_t address) override;

    void begin();
    void enter_phase();
    void end();
    void push(const JobCall& call);
    void push_uncounted(std::optional<std::uint32_t> allocation = std::nullopt);
    void use_heap(Role role);
    std::uint32_t* size_of_block(std::uint32_t address);
    std::uint32_t account_for(const results::Job& job);
    void settle();
    void follow_top_frame();

    const Image& image_;
    std::vector<Hook> hooks_;
    Core core_;

    bool is_in_operation_ = false;
    std::vector<Frame> frames_;  // The first is the operation's own, and never returns.
    std::string phase_;
    std::vector<results::Work> accounts_;  // The first takes what is not counted.
    std::map<std::string, std::map<results::Job, std::uint32_t>> account_numbers_;
    std::map<results::Job, std::uint32_t>* accounts_of_phase_ = nullptr;
    bool awaits_peer_ = false;
    std::size_t bytes_in_burst_ = 0;
    std::optional<FlashCaches> caches_at_end_;

    std::vector<std::uint32_t> block_sizes_;  // By address.
    std::int64_t heap_level_ = 0;

    std::optional<Operation> first_;
    std::optional<Operation> latest_;
};

}  // namespace espbench::emulator
