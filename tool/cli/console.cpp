#include <algorithm>
#include <chrono>
#include <cstdio>
#include <iostream>

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "core/frame.hpp"
#include "support/errors.hpp"
#include "support/os.hpp"

namespace espbench::cli {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto kPollInterval = 10ms;
constexpr std::string_view kLeaveKeys = "\x04\x1d";  // Ctrl-D and Ctrl-].
constexpr auto kBootPatience = 10s;
// A script's command may measure for minutes before it prints its next row.
constexpr auto kScriptPatience = 30min;

void show(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fflush(stdout);
}

void relay_keys(link::Channel& channel) {
    fmt::print(stderr, "Ctrl-D or Ctrl-] leaves the console.\n");
    while (!os::interrupted()) {
        show(channel.read(kPollInterval));
        const auto keys = os::Keyboard::read();
        if (!keys || keys->find_first_of(kLeaveKeys) != std::string::npos) return;
        if (!keys->empty()) channel.write(*keys);
    }
}

// Shows the device's output up to its next prompt. Returns false after `patience` of silence.
bool await_prompt(link::Channel& channel, Clock::duration patience) {
    std::string tail;
    for (auto heard = Clock::now(); !tail.ends_with(kPrompt);) {
        if (os::interrupted()) {
            channel.write("\x03");
            throw RunAborted("interrupted");
        }
        const std::string text = channel.read(kPollInterval);
        show(text);
        if (!text.empty()) heard = Clock::now();
        if (Clock::now() - heard > patience) return false;
        tail = tail.substr(tail.size() - std::min(tail.size(), kPrompt.size())) + text;
    }
    return true;
}

// A board has no flow control, so each line waits for the prompt.
void relay_script(link::Channel& channel) {
    const auto deadline = Clock::now() + kBootPatience;
    while (!await_prompt(channel, 1s)) {
        if (Clock::now() > deadline)
            throw RunAborted(
                "the target shows no prompt. Check that espbench's firmware runs there.");
        channel.write("\r");
    }
    for (std::string line; !os::interrupted() && std::getline(std::cin, line);) {
        if (line.ends_with('\r')) line.pop_back();
        channel.write(line + '\r');
        if (!await_prompt(channel, kScriptPatience)) throw RunAborted("the target has gone silent");
    }
}

}  // namespace

int console(const runner::Target& target) {
    const auto channel = open_target(target);
    const os::Keyboard keyboard;
    if (keyboard.is_terminal()) {
        // A board that is already running has printed its prompt long ago.
        if (!target.port.empty()) channel->write("\r");
        relay_keys(*channel);
    } else {
        relay_script(*channel);
    }
    show("\n");
    return kExitOk;
}

}  // namespace espbench::cli
