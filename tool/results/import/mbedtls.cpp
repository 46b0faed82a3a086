// Mbed TLS's programs/test/benchmark.c, and the vendors' copies that print decimals or times.
#include "results/import/readers.hpp"
#include "results/pattern.hpp"

namespace espbench::results {

Reading read_mbedtls(std::string_view line) {
    constexpr std::uint64_t kBufferSize = 1024;
    static const std::string title = R"(^\s*(\S[^:]{0,30}?)\s*:\s*)";
    // Every version divides by 1,024, whatever it calls the unit.
    static const Pattern throughput("cycles/byte",
                                    title + R"(([\d.]+) ?K(?:iB|b|B)/s,\s*([\d.]+) ?cycles/byte)");
    static const Pattern rate_alone("/s", title + R"(([\d.]+) ?K(?:iB|b|B)/s\s*$)");
    static const std::string verb = R"((public|private|sign|verify|(?:\w+ )?handshake))";
    static const Pattern rate("/s", title + R"(([\d.]+)\s*)" + verb + "/s");
    static const Pattern time("ms/", title + R"(([\d.]+) ?ms/ ?)" + verb);
    static const Pattern failure(" : ", title + "(?:FAILED|Feature [Nn]ot [Ss]upported)");
    // A title has 24 columns.
    static const Pattern start(" : ", R"(^\s*[A-Z3][\w ()-]{23} :  [\w /,.]*$)");
    static const Pattern end("cycles/byte", "");

    if (const auto match = throughput.groups<3>(line)) {
        const auto& [name, number, cycles] = *match;
        Figure figure{Benchmark::mbedtls, name, {number, "KiB/s"}, "", kBufferSize};
        figure.cycles_per_byte = decimal(cycles);
        return Reading::of({figure});
    }
    if (const auto match = rate_alone.groups<2>(line)) {
        const auto& [name, number] = *match;
        return Reading::of({{Benchmark::mbedtls, name, {number, "KiB/s"}, "", kBufferSize}});
    }
    for (const auto& [form, unit] : {std::pair{&rate, "op/s"}, {&time, "ms"}}) {
        if (const auto match = form->groups<3>(line)) {
            const auto& [name, number, operation] = *match;
            return Reading::of({{Benchmark::mbedtls, name + ' ' + operation, {number, unit}}});
        }
    }
    if (const auto match = failure.groups<1>(line)) {
        Figure figure{Benchmark::mbedtls, match->front(), {}};
        figure.flaw = "the benchmark could not run it";
        return Reading::of({figure});
    }
    return start.find(line) || end.find(line) ? Reading::damaged() : Reading::foreign();
}

}  // namespace espbench::results
