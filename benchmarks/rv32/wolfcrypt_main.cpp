// Gives wolfCrypt's benchmark its arguments, a clock and a console on the rv32 port.
#include "wolfcrypt_main.hpp"

#include <array>
#include <cstdarg>
#include <cstdio>

#include "core/port.hpp"

extern "C" int wolfcrypt_benchmark_main(int count, const char** arguments);

extern "C" double current_time(int /*reset*/) {
    using namespace espbench;
    static const port::Instant start = port::start_timer();
    return port::read_timer(start).value / benchmarks::kInstructionsPerSecond;
}

extern "C" int printf(const char* fmt, ...) {
    std::array<char, 256> line{};
    std::va_list values;
    va_start(values, fmt);
    const int size = std::vsnprintf(line.data(), line.size(), fmt, values);
    va_end(values);
    espbench::port::console_write(line.data());
    espbench::port::rest();
    return size;
}

int main() {
    auto arguments = std::to_array<const char*>(
        {"benchmark",  "-aes-cbc",  "-aes-ctr",           "-aes-gcm", "-aes-ccm",
         "-chacha20",  "-poly1305", "-chacha20-poly1305", "-sha",     "-sha256",
         "-sha512",    "-sha3-256", "-hmac-sha256",       "-rsa",     "-rsa_sign",
         "-ecc",       "-ecc-kg",   "-curve25519-kg",     "-x25519",  "-ed25519",
         "-ml-kem-768"});
    wolfcrypt_benchmark_main(static_cast<int>(arguments.size()), arguments.data());
    espbench::port::console_write(espbench::benchmarks::kLastLine);
}
