// Preloaded into hostapd, whose RADIUS server cannot be told an address and would listen on all.
#include <dlfcn.h>
#include <netinet/in.h>
#include <sys/socket.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved.
extern "C" int bind(int socket, const sockaddr* address, socklen_t size) noexcept {
    const auto real_bind = reinterpret_cast<decltype(&bind)>(dlsym(RTLD_NEXT, "bind"));
    if (address->sa_family != AF_INET) return real_bind(socket, address, size);
    sockaddr_in loopback = *reinterpret_cast<const sockaddr_in*>(address);
    loopback.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    return real_bind(socket, reinterpret_cast<const sockaddr*>(&loopback), sizeof loopback);
}
