#include "ports/rv32/host.hpp"

#include <array>
#include <cstdlib>

extern "C" {
#include <semihost.h>
}

#include "core/text.hpp"
#include "ports/rv32/machine.hpp"

namespace espbench::rv32 {
namespace {

int from_host = -1;
int to_host = -1;

// Semihosting returns how much it has left undone. No progress means that the bridge has gone.
void transfer(auto* function, int file, auto* data, std::size_t size) {
    while (size != 0) {
        const std::size_t left = function(file, data, size);
        if (left >= size) std::_Exit(EXIT_FAILURE);
        data += size - left;
        size = left;
    }
}

void send(const void* data, std::size_t size) {
    transfer(sys_semihost_write, to_host, static_cast<const char*>(data), size);
}

void receive(void* data, std::size_t size) {
    transfer(sys_semihost_read, from_host, static_cast<char*>(data), size);
}

// An Error's texts are static. The PC has few causes, so each is kept once.
const char* keep(std::string_view cause) {
    static Text<1024> causes;
    const Text<kMaxCauseSize + 1> entry(cause, '\0');
    if (causes.view().find(entry) == std::string_view::npos) causes.print(entry);
    const std::size_t at = causes.view().find(entry);
    return at == std::string_view::npos ? "the PC reports an error" : causes.c_str() + at;
}

}  // namespace

std::uint32_t greet_host() {
    from_host = sys_semihost_open(":tt", SH_OPEN_R);
    to_host = sys_semihost_open(":tt", SH_OPEN_W);
    return static_cast<std::uint32_t>(call_host(nullptr, {Service::boot})->value);
}

Result<Answer> call_host(const char* step, Call call, Bytes data, MutableBytes reply) {
    const Uncounted uncounted;
    call.size = data.size();
    call.room = reply.size();
    send(&call, sizeof call);
    send(data.data(), data.size());

    Answer answer;
    receive(&answer, sizeof answer);
    const auto size = static_cast<std::size_t>(answer.size);
    if (!answer.failed) {
        receive(reply.data(), size);
        return answer;
    }
    static std::array<char, kMaxCauseSize> cause;  // Not on the stack, whose depth is measured.
    receive(cause.data(), size);
    return Error{step, keep({cause.data(), size}), static_cast<std::int32_t>(answer.value),
                 answer.kind};
}

}  // namespace espbench::rv32
