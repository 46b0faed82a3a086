#include "suites/tls/requests.hpp"

#include <algorithm>
#include <cstring>

#include "core/frame.hpp"
#include "core/pattern.hpp"

namespace espbench::suites {
namespace {

using Judge = FunctionRef<Status(const http::Response&)>;

Result<settings::TextValue> users_path() {
    const settings::TextValue path = EB_TRY(settings::get_text(setting::kServerPath));
    return path.empty() ? settings::TextValue("/") : path;
}

// Every response is judged, and not just the first and last, so that no sample is of another kind
// than its row.
Status measure(Bench& bench, const Requests& requests, const http::Request& request,
               http::BodySink sink, Judge judge) {
    http::Response response;
    const auto exchange = [&]() -> Status {
        response = EB_TRY(requests.client.exchange(request, sink));
        return {};
    };
    const auto after = [&]() -> Status {
        EB_TRY(judge(response));
        if (requests.reuse != Reuse::connection) return requests.client.disconnect();
        return require(response.keeps_connection, kChecking,
                       "the server does not keep connections open");
    };
    // The first request makes the session or connection that the others reuse.
    if (requests.reuse != Reuse::nothing) {
        EB_TRY(exchange());
        EB_TRY(after());
    }
    return bench.measure({.operation = exchange, .after = after});
}

// Compares a body with the lab's page as it streams by.
class PageCheck {
public:
    void feed(Bytes piece) {
        static constexpr auto kBlock = make_pattern<kLabPageBlock>(Pattern::message);
        while (!piece.empty()) {
            const std::size_t size = std::min(piece.size(), kBlock.size() - offset_);
            is_intact_ = is_intact_ && std::memcmp(piece.data(), &kBlock[offset_], size) == 0;
            offset_ = (offset_ + size) % kBlock.size();
            piece = piece.subspan(size);
        }
    }
    [[nodiscard]] bool is_intact() const { return is_intact_; }

private:
    std::size_t offset_ = 0;
    bool is_intact_ = true;
};

// The lab's receipt: "CRC REQUEST-NUMBER", and over TLS "full|resumed VERSION SUITE GROUP".
Status check_receipt(Bench& bench, const Requests& requests, Bytes body, std::string_view receipt,
                     bool is_first) {
    EB_TRY(require(parse_number<std::uint32_t>(take_until(receipt, ' ')) == crc32(text_of(body)),
                   kChecking, "the lab received other bytes"));
    const bool is_kept = take_until(receipt, ' ') != "1";
    const bool is_resumed = take_until(receipt, ' ') == "resumed";
    if (is_first) return {};
    EB_TRY(require(is_kept == (requests.reuse == Reuse::connection), kChecking,
                   "the connection was not new, or not kept, as the case asks"));
    EB_TRY(require(is_resumed == (requests.reuse == Reuse::session), kChecking,
                   "the session was not resumed, or not new, as the case asks"));
    if (!requests.is_secure || !requests.is_opaque) return {};
    EB_TRY(require(take_until(receipt, ' ') == "TLSv1.2", kChecking,
                   "the version is not the one asked for"));
    bench.probe().note("version", "TLS 1.2");
    bench.probe().note("suite", take_until(receipt, ' '));
    bench.probe().note("group", receipt);
    bench.probe().note("resumed", is_resumed ? "yes" : "no");
    return {};
}

}  // namespace

Status measure_gets(Bench& bench, const Requests& requests) {
    const bool is_sized = bench.bytes() != 0;
    const settings::TextValue path =
        is_sized ? settings::TextValue('/', bench.bytes()) : EB_TRY(users_path());
    PageCheck page;
    return measure(
        bench, requests, {requests.server.name, path}, [&](Bytes piece) { page.feed(piece); },
        [&](const http::Response& response) -> Status {
            const bool is_intact = std::exchange(page, {}).is_intact();
            const bool is_as_asked =
                response.status == 200 && (!is_sized || response.body_size == bench.bytes());
            if (!is_sized) {
                bench.probe().note("status", response.status);
                bench.probe().note("body_bytes", response.body_size);
            }
            if (requests.server.lab)
                return require(is_as_asked && is_intact, kChecking,
                               "the page is not the one asked for");
            if (is_as_asked || !is_sized) return {};
            bench.explanation().print("GET ", path, " gave status ", response.status, " and ",
                                      response.body_size, " bytes: see https.page");
            return unsupported("the server has no page of this size");
        });
}

Status measure_posts(Bench& bench, const Requests& requests) {
    if (!requests.server.lab && EB_TRY(settings::get_text(setting::kServerPath)).empty())
        return unsupported("it posts made-up data: name a --path of your server that may get it");
    const Buffer reading = EB_TRY(bench.input());
    const settings::TextValue path = EB_TRY(users_path());
    Text<127> receipt;
    bool is_first = requests.reuse != Reuse::nothing;
    return measure(
        bench, requests, {requests.server.name, path, reading},
        [&](Bytes piece) { receipt.write(text_of(piece)); },
        [&](const http::Response& response) -> Status {
            if (requests.server.lab)
                return check_receipt(bench, requests, reading, std::exchange(receipt, {}),
                                     std::exchange(is_first, false));
            if (response.status / 100 == 2) return {};
            bench.explanation().print("POST ", path, " gave status ", response.status,
                                      ": try another --path");
            return unsupported("the server does not take the reading");
        });
}

}  // namespace espbench::suites
