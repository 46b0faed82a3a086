// A body of unknown length, as a logger streams it to a web server.
#include "core/endless_pattern.hpp"
#include "protocols/http/chunked.hpp"
#include "suites/lab/bulk.hpp"
#include "suites/links/transfers.hpp"

namespace espbench::suites {

Status measure_chunked_posts(Bench& bench, const Lab& lab) {
    const auto stream = EB_TRY(lab.connect(LabService::http));
    const Buffer buffer = EB_TRY(bench.buffer(bench.bytes() + http::ChunkedPost::kFraming));
    const std::uint32_t count = messages_per_sample(bench.bytes());
    const Text<40> expected(count * bench.bytes(), ' ', count * bench.bytes(), ' ', count);
    http::ChunkedPost post(*stream, buffer);
    EndlessPattern pattern;
    return bench.measure({
        .operation = [&]() -> Status {
            EB_TRY(post.begin(lab.host(), Text<20>("/pattern/", pattern.position())));
            for (std::uint32_t i = 0; i < count; ++i) {
                pattern.fill(post.data());
                EB_TRY(post.send());
            }
            Text<40> receipt;
            const http::Response response =
                EB_TRY(post.finish([&](Bytes piece) { receipt.write(text_of(piece)); }));
            return require(response.status == 200 && receipt.view() == expected.view(), kChecking,
                           "the lab received other bytes");
        },
        .operations = count,
    });
}

}  // namespace espbench::suites
