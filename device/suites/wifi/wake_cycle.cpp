#include "suites/wifi/wake_cycle.hpp"

#include "core/frame.hpp"
#include "core/pattern.hpp"
#include "protocols/http/client.hpp"
#include "suites/lab/lab.hpp"

namespace espbench::suites::wifi {
namespace {

constexpr std::uint32_t kTimeoutMs = 15'000;
constexpr auto kReading = make_pattern<256>(Pattern::message);

// The same handshake as the https rows, so that they can be compared.
Result<Owned<crypto::TlsConnection>> shake_hands(Stream& tcp, const LoggerMemory& memory,
                                                 bool resumes) {
    crypto::Provider& provider = *crypto::providers().front();
    const Buffer trusted = EB_TRY(credential(setting::kCaPrefix, "rsa2048"));
    Owned<crypto::TlsSession> session;
    if (resumes)
        session =
            EB_TRY(provider.load_tls_session(Bytes(memory.session).first(memory.session_size)));
    auto tls = EB_TRY(provider.tls_connection({.version = crypto::TlsVersion::tls12,
                                               .suite = crypto::TlsSuite::ecdhe_rsa_aes128_gcm,
                                               .group = crypto::TlsGroup::x25519,
                                               .trusted = trusted,
                                               .server_name = memory.server_name.data(),
                                               .resume = session.get()},
                                              tcp));
    EB_TRY(tls->handshake({}));
    return tls;
}

// The receipt starts "CRC REQUEST-NUMBER full|resumed".
Status post_reading(Stream& tls, const LoggerMemory& memory, bool resumes) {
    Text<40> receipt;
    const http::Response response =
        EB_TRY(http::exchange(tls, {memory.server_name.data(), "/", kReading},
                              [&](Bytes piece) { receipt.write(text_of(piece)); }));
    std::string_view words = receipt;
    EB_TRY(require(response.status == 200 && parse_number<std::uint32_t>(take_until(words, ' ')) ==
                                                 crc32(text_of(kReading)),
                   kChecking, "the lab did not acknowledge the reading"));
    take_until(words, ' ');
    return require(take_until(words, ' ') == (resumes ? "resumed" : "full"), kChecking,
                   "the handshake was not of the kind that this row is for");
}

}  // namespace

Result<WakeCycle> run_wake_cycle(Station& station, DeepSleep& clock, LoggerMemory& memory,
                                 bool resumes) {
    WakeCycle cycle{};
    auto end_phase = [&, index = std::size_t{0}, start = 0.0]() mutable {
        const double now = clock.ns_since_waking();
        cycle.phases_ns[index++] = static_cast<float>(now - std::exchange(start, now));
    };
    end_phase();
    EB_TRY(settings::recall_overrides());
    Profile profile = EB_TRY(Profile::usual());
    profile.network().uses_stored_key = true;
    EB_TRY(station.load(std::move(profile)));
    EB_TRY(station.associate());
    end_phase();
    EB_TRY(station.await_address());
    end_phase();
    const auto tcp = EB_TRY(port::connect(memory.server, kTimeoutMs));
    const auto tls = EB_TRY(shake_hands(*tcp, memory, resumes));
    end_phase();
    EB_TRY(post_reading(*tls, memory, resumes));
    end_phase();

    if (const auto session = EB_TRY(tls->take_session()))
        memory.session_size = EB_TRY(session->save(memory.session));
    EB_TRY(tls->shut_down());
    const AccessPoint heard = EB_TRY(station.radio().access_point());
    cycle.rssi_dbm = heard.rssi_dbm;
    cycle.channel = heard.channel;
    cycle.mode = station.mode();
    return cycle;
}

}  // namespace espbench::suites::wifi
