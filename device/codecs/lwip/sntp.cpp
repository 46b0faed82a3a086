// lwIP's SNTP client, started and stopped for each request as by a device that sleeps.
#include <optional>

#include <lwip/apps/sntp.h>

#include "codecs/lwip/transport.hpp"
#include "codecs/protocols.hpp"

namespace espbench::codecs {
namespace {

// It stands in for the system's clock, which a case must leave alone.
std::optional<UnixTime> time_received;

class LwipSntp final : public SntpClient {
public:
    LwipSntp() {
        socket_.offer();
        sntp_setserver(0, &lwip::kPeerAddress);
    }

    Result<std::size_t> ask(MutableBytes request, Bytes reply, UnixTime& time) override {
        socket_.output.start(request);
        time_received.reset();
        sntp_init();
        const bool is_delivered = socket_.deliver(reply, SNTP_PORT);
        sntp_stop();
        if (!is_delivered) return lwip::kNoBuffer;
        if (!time_received) return failure(kDecoding, "the reply gave no time");
        time = *time_received;
        return socket_.output.size();
    }

private:
    lwip::UdpSocket socket_;
};

}  // namespace

extern "C" void espbench_lwip_set_time(unsigned seconds, unsigned microseconds) {
    time_received = {seconds, microseconds};
}

extern "C" const Footprint espbench_lwip_sntp_footprint;
const Sntp espbench_lwip_sntp{
    {lwip::kName, &espbench_lwip_sntp_footprint, "no correction for the round trip"},
    []() -> Result<Owned<SntpClient>> { return make_owned<LwipSntp>(); }};

}  // namespace espbench::codecs
