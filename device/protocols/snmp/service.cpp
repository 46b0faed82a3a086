#include "protocols/snmp/service.hpp"

#include <array>
#include <bit>

#include "core/port.hpp"

namespace espbench::snmp {
namespace {

// An idle task sleeps, so that it shows in nobody's figures, and a datagram from its own socket
// wakes it to stop. This is how long stopping takes if that datagram is lost.
constexpr std::uint32_t kLongestSleepMs = 30'000;
constexpr std::array<std::uint8_t, 1> kKnock{};

}  // namespace

Status Service::set_up(crypto::Provider& provider, Engine& engine, const Users& users,
                       const System& system, const Endpoint& local) {
    socket_ = EB_TRY(port::open_datagrams(local));
    local_ = {local.address, socket_->port()};
    std::array<std::uint8_t, sizeof(std::uint64_t)> salt{};
    EB_TRY(port::entropy(salt));
    EB_TRY(count_boot(engine));
    agent_ = EB_TRY(Agent::make(provider, {engine, system, std::bit_cast<std::uint64_t>(salt)}));
    EB_TRY(agent_->set_users(users));
    started_ms_ = port::uptime_ms();
    return resume();
}

// With the task out of the way there is nothing to lock, and requests wait in the socket.
Status Service::set_users(const Users& users) {
    pause();
    const Status changed = agent_->set_users(users);
    EB_TRY(resume());
    return changed;
}

Status Service::resume() {
    is_pausing_ = false;
    has_failed_ = false;
    auto task = port::start_task(
        "snmp", kStackSize, [](void* self) { static_cast<Service*>(self)->serve(); }, this);
    if (task) {
        task_ = task.take();
        return {};
    }
    failure_ = task.error();
    has_failed_ = true;
    return failure_;
}

void Service::pause() {
    if (!task_) return;
    is_pausing_ = true;
    static_cast<void>(socket_->send(kKnock, own_address()));
    task_.reset();
}

void Service::serve() {
    const Endpoint self = own_address();
    while (!is_pausing_) {
        const auto received = socket_->receive(inbox_, kLongestSleepMs);
        if (!received) {
            if (received.error().kind == Error::Kind::timed_out) continue;
            // To try again at once could starve the task that would free the memory.
            failure_ = received.error();
            has_failed_ = true;
            return;
        }
        if (received->sender == self) continue;
        const auto reply = agent_->process(MutableBytes(inbox_).first(received->size),
                                           port::uptime_ms() - started_ms_);
        // A reply that cannot be made or sent is a lost datagram: the manager asks again.
        if (reply && !reply->empty()) static_cast<void>(socket_->send(*reply, received->sender));
    }
}

Endpoint Service::own_address() const {
    const bool is_everywhere = local_.address == Endpoint{}.address;
    return is_everywhere ? Endpoint{{127, 0, 0, 1}, local_.port} : local_;
}

}  // namespace espbench::snmp
