// Looking up a name's address. The messages are written out from RFC 1035 §4.1.
#include "codecs/protocols.hpp"
#include "suites/codecs/families.hpp"
#include "suites/codecs/subject.hpp"

namespace espbench::suites {
namespace {

using codecs::Dns;

constexpr const char* kHostName = "broker.example.com";

constexpr auto kDnsQuery = kHex<
    "2b670100"                                  // Its id, and recursion desired.
    "0001000000000000"                          // One question:
    "0662726f6b6572076578616d706c6503636f6d00"  // the name,
    "00010001"                                  // type A and class IN.
    >;
constexpr auto kDnsResponse = kHex<
    "2b678180"          // A response, with recursion available.
    "0001000100000000"  // The question, and one answer.
    "0662726f6b6572076578616d706c6503636f6d0000010001"
    "c00c00010001"  // A pointer to the question's name, type A and class IN.
    "00000000"      // No time to live, which keeps it out of the cache (§3.2.1).
    "0004c6336419">;
constexpr codecs::Ipv4Address kHostAddress{198, 51, 100, 25};

Status measure_lookup(Bench& bench, const Dns& library) {
    const Buffer query = EB_TRY(bench.buffer(kDnsQuery.size()));
    const Owned<codecs::DnsResolver> resolver = EB_TRY(library.open());
    std::size_t size = 0;
    codecs::Ipv4Address address{};
    const auto look_up = [&](Bytes response) -> Status {
        size = EB_TRY(resolver->look_up(kHostName, query, response, address));
        return {};
    };
    EB_TRY(bench.measure({
        .operation = [&] { return look_up(kDnsResponse); },
        .check = [&]() -> Status {
            EB_TRY(expect_equal(query.first(size), kDnsQuery));
            return expect_equal(address, kHostAddress);
        },
    }));
    count_encoded(bench, kDnsQuery.size() + kDnsResponse.size());
    return expect_truncation_refused(kDnsResponse, look_up);
}

}  // namespace

void dns_cases(Catalog& catalog) {
    add_codec(catalog, Candidate<Dns>{"lwip", &codecs::espbench_lwip_dns}, "dns.lookup",
              {.protocol = "dns", .action = "lookup"}, 0, measure_lookup);
}

}  // namespace espbench::suites
