// An agent's answer to a manager that asks for its name. The messages are written out from RFC 1901
// §3, RFC 3416 §3 and RFC 3418 §2.
#include <algorithm>

#include "codecs/protocols.hpp"
#include "protocols/snmp/ber.hpp"
#include "suites/codecs/families.hpp"
#include "suites/codecs/subject.hpp"

namespace espbench::suites {
namespace {

using codecs::SnmpV2c;

constexpr const char* kSystemName = "boiler-07";

constexpr auto kGet = kHex<
    "302902010104067075626c6963"    // Version 2c, and the community "public".
    "a01c020412345678020100020100"  // GetRequest, its id, and no error.
    "300e300c06082b06010201010500"  // sysName.0,
    "0500"                          // and NULL.
    >;
constexpr auto kGetNext = kHex<
    "302902010104067075626c6963"
    "a11c020412345678020100020100"  // GetNextRequest.
    "300e300c06082b06010201010400"  // sysContact.0, which comes before sysName.0.
    "0500">;
constexpr auto kResponse = kHex<
    "303202010104067075626c6963"
    "a225020412345678020100020100"  // Response.
    "3017301506082b06010201010500"  // sysName.0,
    "0409626f696c65722d3037"        // and its value.
    >;

// A length may take more bytes than it needs (RFC 3417 §8), and lwIP's do.
bool has_same_elements(Bytes left, Bytes right) {
    constexpr unsigned kConstructed = 0x20;
    bool malformed = false;
    snmp::ber::Reader lefts(left, malformed);
    snmp::ber::Reader rights(right, malformed);
    while (!lefts.at_end()) {
        const snmp::ber::Element one = lefts.any();
        const snmp::ber::Element other = rights.any();
        const bool is_nested = (static_cast<unsigned>(one.tag) & kConstructed) != 0;
        lefts.expect(one.tag == other.tag &&
                     (is_nested ? has_same_elements(one.content, other.content)
                                : std::ranges::equal(one.content, other.content)));
    }
    rights.expect_end();
    return !malformed;
}

Status measure_agent(Bench& bench, const SnmpV2c& library, Bytes request) {
    const Buffer response = EB_TRY(bench.buffer(2 * kResponse.size()));
    const Owned<codecs::DatagramServer> agent = EB_TRY(library.open(kSystemName));
    std::size_t size = 0;
    const auto answer = [&](Bytes message) -> Status {
        size = EB_TRY(agent->answer(message, response));
        return {};
    };
    EB_TRY(bench.measure({
        .operation = [&] { return answer(request); },
        .check =
            [&] {
                const bool is_same = has_same_elements(kResponse, response.first(size));
                std::ranges::fill(response, 0);
                return require(is_same, kChecking, "it is not the expected one");
            },
    }));
    count_encoded(bench, request.size() + size);
    return expect_truncation_refused(request, answer);
}

}  // namespace

void snmp_v2c_cases(Catalog& catalog) {
    const Candidate<SnmpV2c> lwip{"lwip", &codecs::espbench_lwip_snmp};
    add_codec(catalog, lwip, "snmp-v2c.get", {.protocol = "snmp-v2c", .action = "get"}, 0,
              [](Bench& bench, const auto& job) { return measure_agent(bench, job, kGet); });
    add_codec(catalog, lwip, "snmp-v2c.get-next", {.protocol = "snmp-v2c", .action = "get-next"}, 0,
              [](Bench& bench, const auto& job) { return measure_agent(bench, job, kGetNext); });
}

}  // namespace espbench::suites
