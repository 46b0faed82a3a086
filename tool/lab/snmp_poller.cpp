#include "lab/snmp_poller.hpp"

#include <array>
#include <bit>
#include <random>
#include <utility>

namespace espbench::lab::snmp {
namespace {

// IDs of four bytes, as most managers' are, so that every request has the same size.
constexpr std::int64_t kProbeId = 0x1000'0000;

}  // namespace

Data Poller::probe() {
    return encode({.id = kProbeId, .flags = kReportableFlag, .request_id = kProbeId}, {});
}

std::optional<Message> Poller::discovery(Bytes datagram) {
    auto report = decode(datagram, {});
    const bool is_answer = report && report->id == kProbeId && report->type == kReportTag;
    return is_answer ? report : std::nullopt;
}

Poller::Poller(const Message& discovery, std::string user, Keys keys, std::string description)
    : request_{.flags = static_cast<std::uint8_t>(keys.flags() | kReportableFlag),
               .engine_id = discovery.engine_id,
               .boots = discovery.boots,
               .time = discovery.time,
               .user = std::move(user),
               .context_engine_id = discovery.engine_id},
      keys_(std::move(keys)),
      expected_{{1, 3, 6, 1, 2, 1, 1, 1, 0}, kOctetsTag, {description.begin(), description.end()}},
      last_id_(kProbeId),
      salt_(std::uint64_t{std::random_device()()} << 32U) {
    request_.bindings.push_back({expected_.name});
}

Data Poller::request() {
    open_.insert(++last_id_);
    return encode_request(last_id_);
}

std::vector<Data> Poller::repeat() {
    std::vector<Data> requests;
    requests.reserve(open_.size());
    for (const std::int64_t id : open_) requests.push_back(encode_request(id));
    return requests;
}

Poller::Judgement Poller::judge(Bytes reply) {
    const auto answer = decode(reply, keys_);
    if (!answer) return Judgement::rejected;
    if (open_.erase(answer->id) == 0) return Judgement::stale;
    if (answer->flags != keys_.flags() || answer->user != request_.user ||
        answer->engine_id != request_.engine_id || answer->boots != request_.boots ||
        answer->type != kResponseTag || answer->request_id != answer->id ||
        answer->error_status != 0 || answer->bindings != std::vector{expected_}) {
        return Judgement::rejected;
    }
    request_.time = answer->time;
    return Judgement::verified;
}

Data Poller::encode_request(std::int64_t id) {
    request_.id = request_.request_id = id;
    if (!keys_.priv.empty()) {
        const auto salt = std::bit_cast<std::array<std::uint8_t, sizeof salt_>>(++salt_);
        request_.salt.assign(salt.begin(), salt.end());
    }
    return encode(request_, keys_);
}

}  // namespace espbench::lab::snmp
