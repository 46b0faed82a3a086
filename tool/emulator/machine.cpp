#include "emulator/machine.hpp"

#include <algorithm>
#include <cstring>
#include <ctime>
#include <thread>
#include <utility>
#include <vector>

#include <openssl/rand.h>

#include "support/os.hpp"

namespace espbench::emulator {
namespace {

using Clock = std::chrono::steady_clock;
using rv32::Answer;
using rv32::Call;
using rv32::Service;

// From Arm's semihosting specification, which RISC-V's follows.
constexpr std::uint32_t kSemihostOpen = 0x01;
constexpr std::uint32_t kSemihostWrite = 0x05;
constexpr std::uint32_t kSemihostRead = 0x06;

constexpr std::uint64_t kInstructionsInSlice = 1'000'000;

std::uint64_t move_into(MutableBytes room, std::string_view bytes) {
    const std::size_t size = std::min(room.size(), bytes.size());
    std::ranges::copy(bytes_of(bytes.substr(0, size)), room.begin());
    return size;
}

}  // namespace

Machine::Machine(std::shared_ptr<const Image> image, Supervise supervise)
    : image_(std::move(image)), supervise_(supervise), supervisor_(supervise(*image_)) {}

void Machine::reset() {
    supervisor_ = supervise_(*image_);
    for (std::string* text : {&input_, &output_, &call_, &answer_}) text->clear();
    is_asking_ = false;
}

std::string Machine::read(std::chrono::milliseconds timeout) {
    const auto deadline = Clock::now() + timeout;
    do {
        if (!is_asking_) {
            const Core::Stop stop = supervisor_->core().run(kInstructionsInSlice);
            if (stop == Core::Stop::lost)
                throw link::DeviceStuck("the guest has trapped, and has no handler for that");
            is_asking_ = stop == Core::Stop::semihosting;
        }
        if (!is_asking_) continue;
        is_asking_ = !serve_semihosting();
        if (is_asking_ && output_.empty()) std::this_thread::sleep_until(deadline);
    } while (output_.empty() && Clock::now() < deadline && !os::interrupted());
    return std::exchange(output_, {});
}

// A transfer's result is how much it has left undone.
bool Machine::serve_semihosting() {
    Hart& hart = supervisor_->core().hart();
    const std::uint32_t operation = hart.argument(0);
    const std::uint32_t address = hart.word_at(hart.argument(1) + 4);
    const std::uint32_t size = hart.word_at(hart.argument(1) + 8);
    std::size_t result = 1;
    if (operation == kSemihostWrite && call_.size() < kRamSize) {
        const Bytes written = hart.readable(address, size);
        call_ += text_of(written);
        result = size - written.size();
    } else if (operation == kSemihostRead) {
        if (answer_.empty() && !serve_call()) return false;
        const std::size_t moved = move_into(hart.writable(address, size), answer_);
        answer_.erase(0, moved);
        result = size - moved;
    } else if (operation != kSemihostOpen) {
        throw link::DeviceStuck("the guest has ended");
    }
    hart.x[Hart::kFirstArgument] = static_cast<std::uint32_t>(result);
    return true;
}

bool Machine::serve_call() {
    Call call{};
    if (call_.size() >= sizeof call) std::memcpy(&call, call_.data(), sizeof call);
    if (call_.size() != sizeof call + call.size || call.room > kRamSize)
        throw link::DeviceStuck("the guest is not espbench's device program");
    if (call.service == Service::console_read && call.timeout_ms != 0 && input_.empty())
        return false;
    std::vector<std::uint8_t> reply(call.room);
    answer_ = encode_answer(serve(call, bytes_of(call_).subspan(sizeof call), reply), reply);
    call_.clear();
    return true;
}

Result<Answer> Machine::serve(const Call& call, Bytes data, MutableBytes reply) {
    std::string_view text = text_of(data);
    switch (call.service) {
        case Service::boot:
            network_.close_all();
            supervisor_->restart();
            return Answer{.value = image_->checksum};
        case Service::uptime_ms:
            return Answer{.value = Clock::now().time_since_epoch() / std::chrono::milliseconds(1)};
        case Service::wall_time: return Answer{.value = std::time(nullptr)};
        case Service::entropy:
            if (RAND_bytes(reply.data(), static_cast<int>(reply.size())) != 1)
                return failure(nullptr, "this PC has no random numbers");
            return Answer{.size = reply.size()};
        case Service::console_read: {
            const std::uint64_t size = move_into(reply, input_);
            input_.erase(0, size);
            return Answer{.size = size};
        }
        case Service::console_write: output_ += text; return Answer{};
        case Service::load: {
            const auto found = settings_.find(text);
            if (found == settings_.end()) return Answer{};
            return Answer{.value = std::ssize(found->second),
                          .size = move_into(reply, found->second)};
        }
        case Service::store: {
            const std::string name(take_until(text, '\0'));
            settings_[name] = text;
            return Answer{};
        }
        default: return serve_network(call, data, reply);
    }
}

Result<Answer> Machine::serve_network(const Call& call, Bytes data, MutableBytes reply) {
    const Answer answer = EB_TRY(network_.serve(call, data, reply));
    const bool is_datagram = call.service == Service::send || call.service == Service::receive;
    const auto note = [&](results::Kind kind, std::size_t bytes) {
        supervisor_->note_traffic(kind, bytes, is_datagram);
    };
    if (call.service == Service::connect) note(results::Kind::connect, 0);
    if (call.service == Service::write || call.service == Service::send)
        note(results::Kind::send, data.size());
    if (call.service == Service::read || call.service == Service::receive)
        note(results::Kind::read, answer.size);
    return answer;
}

}  // namespace espbench::emulator
