#include "lab/addresses.hpp"

#include <algorithm>

#include <asio/ip/address_v4.hpp>

#include "support/errors.hpp"

namespace espbench::lab {
namespace {

// QEMU's user-mode network, whose gateway is the PC's loopback.
constexpr const char* kEmulatedDevice = "10.0.2.15";
constexpr const char* kEmulatorGateway = "10.0.2.2";

asio::ip::address_v4 parse(const std::string& text) {
    std::error_code becomes_unspecified;
    return asio::ip::make_address_v4(text, becomes_unspecified);
}

}  // namespace

bool is_ipv4_address(const std::string& text) {
    return !parse(text).is_unspecified();
}

std::optional<std::string> own_address(const std::vector<os::LocalAddress>& own,
                                       const std::string& device) {
    if (own.empty()) return std::nullopt;
    const auto neighbour = std::ranges::find_if(own, [&](const os::LocalAddress& local) {
        return ((local.address ^ parse(device).to_uint()) & local.netmask) == 0;
    });
    return asio::ip::address_v4((neighbour != own.end() ? *neighbour : own.front()).address)
        .to_string();
}

Addresses choose_addresses(const DeviceSituation& device, const std::string& asked,
                           const std::vector<os::LocalAddress>& own) {
    if (!asked.empty()) {
        const auto address = parse(asked);
        if (address.is_loopback() ||
            std::ranges::count(own, address.to_uint(), &os::LocalAddress::address) != 0)
            return {asked, asked};
        // Something translates the address: an emulator on this PC, or a router in front of it.
        return {device.evidence == Evidence::silicon ? kEveryInterface : kLoopback, asked};
    }
    if (parse(device.address).is_loopback()) return {kLoopback, kLoopback};
    if (device.evidence == Evidence::emulated && device.address == kEmulatedDevice)
        return {kLoopback, kEmulatorGateway};
    const auto address = own_address(own, device.address);
    if (!address)
        throw BadInput(
            "this PC has no network address at which the board could reach the lab. Join its "
            "network, or try --address.");
    return {*address, *address};
}

}  // namespace espbench::lab
