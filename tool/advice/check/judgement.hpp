// From one situation on one chip to its reasons and its costs.
#pragma once

#include <array>
#include <atomic>
#include <optional>

#include "advice/check/check.hpp"
#include "advice/check/negotiation.hpp"
#include "advice/check/rehearsal.hpp"

namespace espbench::advice {

struct Judgement {
    Reasons reasons{};
    std::vector<std::string> chain{};  // In words, as the user's own situation has it.
    // The user's own, or that after the fixes. Empty if no handshake was reached.
    std::optional<Scene> scene{};
    Costs costs{};
    bool is_mended = false;
    bool was_resumed = false;  // By the real server.
};

// What connecting would cost in a situation that works.
struct Outlook {
    Costs costs;
    bool fits_heap = true;
};

// Several threads may use it at once.
class Judge {
public:
    // `question` must outlive it.
    Judge(const Question& question, Server& server) : question_(question), server_(server) {}

    // Where the handshake fails, it does what the fix says and tries again, so that one run finds
    // every obstacle and each fix has been seen to help.
    Judgement judge(Situation situation);

    // For advice on `judged`: a stand-in plays the server's part, and the model gives the times.
    // Empty unless the handshake is sure to work.
    std::optional<Outlook> foresee(const Situation& situation, const Judgement& judged);

    [[nodiscard]] const Question& question() const { return question_; }

private:
    struct Attempt {
        Obstacles obstacles{};
        std::optional<Scene> scene{};
        const runner::Trial* decisive = nullptr;  // With the real server, where there is one.
        const runner::Trial* whole = nullptr;     // One that went to its end.
    };

    Attempt attempt(const Situation& situation, bool is_for_advice = false);
    void weigh(const Attempt& success, Judgement& judgement);

    const Question& question_;
    Server& server_;
    Stage stage_;
    // Whether the real server has resumed in TLS 1.2, and in 1.3. Only then does advice count on
    // it.
    std::array<std::atomic<bool>, 2> has_resumed_{};
};

}  // namespace espbench::advice
