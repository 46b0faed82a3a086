// Gives a case other values for its secrets, and follows its operation instruction by instruction.
// It goes by the symbols of device/core/trace_hooks.hpp.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "emulator/supervisor.hpp"
#include "emulator/trace.hpp"

namespace espbench::emulator {

class Tracer final : public Supervisor, private Witness {
public:
    // `image` must outlive it.
    explicit Tracer(const Image& image);

    Core& core() override { return core_; }
    void restart() override;

    // For the next case. With no request it runs as ever, and only its secrets are noted.
    void begin(std::optional<TraceRequest> request);
    Trace finish();

private:
    // The last two are the heap's functions of one argument and of two.
    enum class Hook : std::uint8_t {
        none,
        secret,
        operation,
        unseen,
        entropy,
        heap,
        heap_with_two
    };
    struct Return {
        std::uint32_t address = 0;
        std::uint32_t stack = 0;
    };

    static Hook hook_for(const Function& function);

    [[nodiscard]] bool watches(std::size_t function) const override;
    [[nodiscard]] bool is_outside_flash(std::size_t /*function*/) const override { return true; }
    void entered(std::size_t function) override;
    void reached(std::uint32_t address) override;
    void saw(const Executed& executed) override;

    void take_secret(std::uint32_t name_address);
    void follow_calls(const Executed& jump);
    void add(Sign::Kind kind, std::uint32_t instruction, std::uint64_t detail);
    void end_stretch();
    void steer_core();

    const Image& image_;
    std::vector<Hook> hooks_;
    Core core_;

    std::optional<TraceRequest> request_;
    Trace trace_;
    std::uint32_t room_used_ = 0;
    std::uint64_t heap_ = 0;
    bool has_parted_ = false;

    std::vector<Return> returns_;  // Of the operation, and then of a call that is not to be seen.
    std::vector<std::uint32_t> callers_;
    std::vector<Sign> stretch_;
    std::vector<Tests> tested_;  // For each two bytes of the flash.
};

}  // namespace espbench::emulator
