#include "snmp_answers.hpp"

#include <fmt/core.h>

#include "core/snmp_order.hpp"
#include "suites/snmp/inputs.hpp"

namespace espbench::test {
namespace {

using namespace lab::snmp;
using namespace suites::snmp_inputs;

Data data_of(Bytes bytes) {
    return {bytes.begin(), bytes.end()};
}

Data first_reply(const Keys& keys) {
    Data salt;
    if (!keys.priv.empty()) {
        salt = {0, 0, 0, static_cast<std::uint8_t>(keys.is_des ? kBoots : 0), 0, 0, 0, kFirstSalt};
    }
    const Binding description{
        {1, 3, 6, 1, 2, 1, 1, 1, 0}, kOctetsTag, data_of(bytes_of(kSnmpDescription))};
    return encode({.id = kRequestId,
                   .flags = keys.flags(),
                   .engine_id = data_of(kEngineId),
                   .boots = kBoots,
                   .time = kTime,
                   .user = std::string(kSnmpUser),
                   .salt = salt,
                   .context_engine_id = data_of(kEngineId),
                   .type = kResponseTag,
                   .request_id = kRequestId,
                   .bindings = {description}},
                  keys);
}

}  // namespace

std::vector<std::pair<std::string, Data>> snmp_answers() {
    std::vector<std::pair<std::string, Data>> answers{{"snmp.message.noauth", first_reply({})}};
    for (const Protocol& auth : kHashes) {
        const std::string digest(auth.id);
        const auto add = [&](const char* family, const char* last, const Data& answer) {
            answers.emplace_back(fmt::format("snmp.{}.{}.{}", family, digest, last), answer);
        };
        const Data master = password_to_key(digest, std::string(kPassword));
        const Data key = data_of(Bytes(kAuthKey).first(master.size()));
        add("key", "derive-64", master);
        add("key", "derive-4096", master);
        add("key", "localize", localize(digest, key, data_of(kEngineId)));

        const Data short_key = data_of(Bytes(kPrivKey).first(16));
        add("message", "nopriv", first_reply({digest, key}));
        add("message", "aes128", first_reply({digest, key, false, short_key}));
        add("message", "aes256", first_reply({digest, key, false, data_of(kPrivKey)}));
        if (auth.id == kSha1.id) add("message", "des", first_reply({digest, key, true, short_key}));
    }
    return answers;
}

}  // namespace espbench::test
