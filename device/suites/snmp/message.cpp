// What the agent spends on one Get of sysDescr.0, from the datagram that came to the one that goes:
// decode, verify, decrypt, look up, encode, encrypt, sign. No socket is involved.
#include <algorithm>
#include <utility>

#include "core/bench.hpp"
#include "core/snmp_order.hpp"
#include "protocols/snmp/oid.hpp"
#include "suites/crypto/answers.hpp"
#include "suites/snmp/families.hpp"
#include "suites/snmp/inputs.hpp"
#include "suites/snmp/subject.hpp"

namespace espbench::suites {
namespace {

using namespace snmp_inputs;
using snmp::ber::Tag;

constexpr auto kSysDescr = snmp::kOid<1, 3, 6, 1, 2, 1, 1, 1, 0>;
constexpr std::uint64_t kUptimeMs = std::uint64_t{kTime} * 1000;

// The other end, untimed.
class Requester {
public:
    Requester(crypto::Provider& provider, const snmp::User& user)
        : user_(user), usm_(provider, kFirstSalt) {}

    Result<Buffer> request() {
        EB_TRY(usm_.prepare(user_));
        const auto buffer = EB_TRY(make_owned<snmp::MessageBuffer>());
        snmp::BindingList bindings = buffer->bindings();
        bindings.add(kSysDescr, {});
        snmp::Message message{.id = kRequestId,
                              .level = user_.level(),
                              .reportable = true,
                              .engine_id = kEngineId,
                              .boots = kBoots,
                              .time = kTime,
                              .user_name = user_.name};
        const snmp::Pdu pdu{
            .context_engine_id = kEngineId, .request_id = kRequestId, .bindings = bindings.bytes()};
        const snmp::Draft draft = usm_.draft(&user_, message, pdu, *buffer);
        EB_TRY(usm_.seal(&user_, message, draft));
        return Buffer::copy_of(draft.whole);
    }

    // The salt differs from reply to reply, so only the first can be known in advance. It vouches
    // for the code that opens them all.
    Status check(std::string_view id, Bytes reply) {
        if (std::exchange(is_first_, false)) {
            const Buffer first = EB_TRY(Buffer::copy_of(reply));
            EB_TRY(expect_known_answer(id, {first}));
        }
        const Buffer datagram = EB_TRY(Buffer::copy_of(reply));
        const auto pdu = snmp::decode_pdu(EB_TRY(open(datagram)));
        return require(pdu && pdu->type == Tag::response && pdu->request_id == kRequestId &&
                           pdu->error_status == 0 &&
                           text_of(pdu->bindings).ends_with(kSnmpDescription),
                       kChecking, "the reply does not hold sysDescr.0");
    }

private:
    Result<Bytes> open(MutableBytes datagram) {
        snmp::Message message;
        EB_TRY(require(!snmp::decode_message(datagram, message) && message.level == user_.level(),
                       kChecking, "there is no reply at the user's security level"));
        if (message.level != snmp::Level::no_auth) {
            const bool is_genuine = EB_TRY(usm_.verify(user_, message, datagram));
            EB_TRY(require(is_genuine, kChecking, "the reply's digest is wrong"));
        }
        if (message.level != snmp::Level::auth_priv) return message.payload.content;
        const auto plaintext = EB_TRY(usm_.decrypt(user_, message, datagram));
        bool malformed = false;
        return snmp::ber::Reader(plaintext.value_or(Bytes{}), malformed).content(Tag::sequence);
    }

    const snmp::User& user_;
    snmp::Usm usm_;
    bool is_first_ = true;
};

Status measure_message(Bench& bench, crypto::Provider& provider, std::string_view auth,
                       std::string_view priv) {
    const snmp::User user = snmp_user(auth, kAuthKey, priv, kPrivKey);
    const auto agent = EB_TRY(snmp_agent(provider, user));
    Requester requester(provider, user);
    const Buffer request = EB_TRY(requester.request());
    const Buffer inbox = EB_TRY(Buffer::zeroed(request.size()));
    Bytes reply;
    return bench.measure({
        .operation = [&]() -> Status {
            // The agent decrypts in place. This copy stands for the one that a socket makes.
            std::ranges::copy(request, inbox.begin());
            reply = EB_TRY(agent->process(inbox, kUptimeMs));
            return {};
        },
        .check =
            [&] {
                bench.probe().note("request_bytes", request.size());
                bench.probe().note("reply_bytes", reply.size());
                return requester.check(bench.id(), std::exchange(reply, {}));
            },
    });
}

}  // namespace

void snmp_message_cases(Catalog& catalog, crypto::Provider& provider) {
    const auto add = [&](const Protocol& auth, const Protocol& priv) {
        catalog.add(
            CaseId("snmp.message.", auth.id, priv.id.empty() ? "" : ".", priv.id),
            {.role = Role::recipe, .protocol = "snmp", .algorithm = auth.id, .mode = priv.id},
            Effort::light,
            [&](Bench& bench) { return measure_message(bench, provider, auth.name, priv.name); });
    };
    add({"noauth", ""}, {});
    for (const Protocol& auth : kHashes) {
        for (const Protocol& priv : kCiphers) add(auth, priv);
    }
    add(kSha1, kDes);
}

}  // namespace espbench::suites
