// lwIP's resolver, which opens a socket for each query.
#include <cstring>

#include <lwip/dns.h>
#include <lwip/prot/dns.h>

#include "codecs/lwip/transport.hpp"
#include "codecs/protocols.hpp"

namespace espbench::codecs {
namespace {

class LwipDns final : public DnsResolver {
public:
    LwipDns() {
        socket_.offer();
        dns_init();
        dns_setserver(0, &lwip::kPeerAddress);
    }

    Result<std::size_t> look_up(const char* name, MutableBytes query, Bytes response,
                                Ipv4Address& address) override {
        socket_.output.start(query);
        ip_addr_t cached;
        const err_t status = dns_gethostbyname(name, &cached, take_address, this);
        if (status != ERR_INPROGRESS) return failure(kEncoding, "no query was sent", status);
        state_ = State::waiting;
        address_ = &address;
        const bool is_delivered = socket_.deliver(response, DNS_SERVER_PORT);
        if (state_ == State::found) return socket_.output.size();
        // Only its timer makes the resolver give up a query.
        while (state_ == State::waiting) dns_tmr();
        return is_delivered ? failure(kDecoding, "the response gave no address") : lwip::kNoBuffer;
    }

private:
    enum class State : std::uint8_t { waiting, found, given_up };

    static void take_address(const char* /*name*/, const ip_addr_t* found, void* self) {
        auto& resolver = *static_cast<LwipDns*>(self);
        resolver.state_ = found != nullptr ? State::found : State::given_up;
        if (found != nullptr) std::memcpy(resolver.address_, &found->addr, sizeof(Ipv4Address));
    }

    lwip::UdpSocket socket_;
    State state_ = State::given_up;
    Ipv4Address* address_ = nullptr;
};

}  // namespace

extern "C" const Footprint espbench_lwip_dns_footprint;
const Dns espbench_lwip_dns{
    {lwip::kName, &espbench_lwip_dns_footprint, "IPv4, a cache of one name of 63 characters"},
    []() -> Result<Owned<DnsResolver>> { return make_owned<LwipDns>(); }};

}  // namespace espbench::codecs
