// Preloaded into the tool, since a pseudo-terminal has neither modem lines nor a USB vendor. Every
// port is then of the vendor $USB_VENDOR, and each change of DTR or RTS is told on standard error.
#include <cstdarg>
#include <cstdio>
#include <cstdlib>

#include <dlfcn.h>
#include <sys/ioctl.h>

extern "C" {

int sp_get_port_by_name(const char* /*name*/, void** /*port*/) {
    return 0;
}

void sp_free_port(void* /*port*/) {}

int sp_get_port_usb_vid_pid(const void* /*port*/, int* vendor, int* /*product*/) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing changes it.
    *vendor = static_cast<int>(std::strtol(std::getenv("USB_VENDOR"), nullptr, 16));
    return 0;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved.
int ioctl(int file, unsigned long request, ...) noexcept {
    std::va_list rest;
    va_start(rest, request);
    void* argument = va_arg(rest, void*);
    va_end(rest);
    if (request != TIOCMBIC && request != TIOCMBIS && request != TIOCMSET)
        return reinterpret_cast<decltype(&ioctl)>(dlsym(RTLD_NEXT, "ioctl"))(file, request,
                                                                             argument);
    const int lines = *static_cast<int*>(argument);
    std::fprintf(stderr, "[%s%s%s]", request == TIOCMBIC ? "lower" : "set",
                 (lines & TIOCM_DTR) != 0 ? " DTR" : "", (lines & TIOCM_RTS) != 0 ? " RTS" : "");
    return 0;
}
}
