// What the Linux port says of itself.
#include <ctime>
#include <fstream>
#include <functional>
#include <sstream>
#include <string>

#include <sys/resource.h>
#include <sys/utsname.h>

#include "core/port.hpp"
#include "core/text.hpp"
#include "ports/linux/reference_load.hpp"

// A program on a library with settings of its own defines another.
extern "C" [[gnu::weak]] const char* espbench_profile() {
    return "stock";
}

namespace espbench::port {
namespace {

std::string processor_model(const utsname& system) {
    std::ifstream cpuinfo("/proc/cpuinfo");
    for (std::string line; std::getline(cpuinfo, line);) {
        if (line.starts_with("model name")) return line.substr(line.find(": ") + 2);
    }
    return static_cast<const char*>(system.machine);
}

std::string hash_of_this_program() {
    std::ostringstream program;
    program << std::ifstream("/proc/self/exe", std::ios::binary).rdbuf();
    const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>{}(program.view()));
    return Text<8>(Hex{hash, 8}).c_str();
}

utsname this_system() {
    utsname system{};
    uname(&system);
    return system;
}

ThreadUse thread_use() {
    rusage usage{};
    getrusage(RUSAGE_THREAD, &usage);
    timespec running{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &running);
    return {static_cast<double>(running.tv_sec) * 1e9 + static_cast<double>(running.tv_nsec),
            static_cast<std::uint64_t>(usage.ru_nvcsw)};
}

}  // namespace

const Target& target() {
    static const utsname system = this_system();
    static const std::string processor = processor_model(system);
    static const Text<80> kernel("Linux ", static_cast<const char*>(system.release));
    static const std::string build = hash_of_this_program();
    static const Target description{.name = "linux",
                                    .evidence = Evidence::host,
                                    .processor = processor,
                                    .sdk = kernel,
                                    .optimization = ESPBENCH_OPTIMIZATION,
                                    .profile = espbench_profile(),
                                    .build = build,
                                    .accelerators = kNoAccelerators,
                                    .options = {},
                                    .budget_ms = 100,
                                    .patience_s = 15,
                                    .time_reference_load = time_reference_load,
                                    .thread_use = thread_use};
    return description;
}

}  // namespace espbench::port
