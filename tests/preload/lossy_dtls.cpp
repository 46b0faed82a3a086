// Preloaded into the tool, whose lab then loses every other DTLS record of application data.
#include <cstdlib>

#include <dlfcn.h>
#include <sys/socket.h>

namespace {

[[gnu::constructor]] void spare_the_device() {
    unsetenv("LD_PRELOAD");  // NOLINT(concurrency-mt-unsafe): no thread has started.
}

}  // namespace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved.
extern "C" ssize_t sendto(int socket, const void* data, size_t size, int flags, const sockaddr* to,
                          socklen_t to_size) {
    constexpr char kApplicationData = 23;
    static unsigned records = 0;
    if (to != nullptr && size != 0 && *static_cast<const char*>(data) == kApplicationData &&
        ++records % 2 == 1)
        return static_cast<ssize_t>(size);
    return reinterpret_cast<decltype(&sendto)>(dlsym(RTLD_NEXT, "sendto"))(socket, data, size,
                                                                           flags, to, to_size);
}
