// lwIP's SNMP agent, with the one group of MIB-2 that needs no network stack.
#include <array>

#include <lwip/apps/snmp.h>
#include <lwip/apps/snmp_mib2.h>
#include <lwip/apps/snmp_scalar.h>

#include "codecs/lwip/transport.hpp"
#include "codecs/protocols.hpp"

extern "C" const snmp_scalar_array_node snmp_mib2_system_node;

namespace espbench::codecs {
namespace {

constexpr std::array<u32_t, 6> kMib2Name{1, 3, 6, 1, 2, 1};
constexpr std::array<const snmp_node*, 1> kGroups{&snmp_mib2_system_node.node.node};
constexpr snmp_tree_node kMib2Root{{SNMP_NODE_TREE, 1}, kGroups.size(), kGroups.data()};

class LwipSnmp final : public DatagramServer {
public:
    explicit LwipSnmp(const char* system_name) {
        snmp_mib2_set_sysname_readonly(bytes_of(system_name).data(), nullptr);
        socket_.offer();
        snmp_init();
    }

    Result<std::size_t> answer(Bytes request, MutableBytes response) override {
        constexpr std::uint16_t kManagerPort = 49152;
        socket_.output.start(response);
        if (!socket_.deliver(request, kManagerPort)) return lwip::kNoBuffer;
        if (socket_.output.empty()) return kNotServed;
        return socket_.output.size();
    }

private:
    lwip::UdpSocket socket_;
};

}  // namespace

extern "C" const Footprint espbench_lwip_snmp_footprint;
const SnmpV2c espbench_lwip_snmp{
    {lwip::kName, &espbench_lwip_snmp_footprint, "the system group of MIB-2"},
    [](const char* system_name) -> Result<Owned<DatagramServer>> {
        return make_owned<LwipSnmp>(system_name);
    }};

}  // namespace espbench::codecs

// What the agent serves.
const snmp_mib mib2{espbench::codecs::kMib2Name.data(), espbench::codecs::kMib2Name.size(),
                    &espbench::codecs::kMib2Root.node};
