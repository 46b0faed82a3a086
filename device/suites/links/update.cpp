// An update as esp_https_ota does it by default: in one task, and each sector erased when its turn
// comes.
#include "suites/links/update.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "core/endless_pattern.hpp"
#include "core/random_word.hpp"
#include "protocols/http/client.hpp"
#include "suites/links/links.hpp"
#include "suites/tls/tls_client.hpp"

namespace espbench::suites {
namespace {

// HTTP and decrypting, without the wait for the network.
constexpr std::string_view kReceiving = "receiving";

using Sha256 = std::array<std::uint8_t, 32>;

class Update {
public:
    Update(Bench& bench, const Lab& lab, Flash& flash) : bench_(bench), lab_(lab), flash_(flash) {}

    Status set_up(crypto::Provider& provider) {
        EB_TRY(require(bench_.bytes() <= flash_.size(), "preparing", "the image does not fit"));
        hasher_ = EB_TRY(provider.hasher(crypto::Hash::sha256));
        sector_ = EB_TRY(bench_.buffer(kSectorBytes));
        position_ = EB_TRY(random_word()) / kSectorBytes * kSectorBytes;
        return {};
    }

    // Each image is another, so that what an earlier one left on the medium cannot pass for it.
    Status download(Stream& stream) {
        Probe& probe = bench_.probe();
        position_ += static_cast<std::uint32_t>(bench_.bytes());
        received_ = 0;
        probe.phase("hashing");
        EB_TRY(hasher_->start());
        probe.phase(kReceiving);
        Status stored;
        const auto response =
            http::exchange(stream, {lab_.host(), path("image")}, [&](Bytes piece) {
                if (stored) stored = store(piece);
            });
        EB_TRY(stored);
        EB_TRY(require(EB_TRY(response).status == 200 && received_ == bench_.bytes(), kChecking,
                       "the lab did not send the image"));
        probe.phase("hashing");
        return hasher_->finish(digest_);
    }

    // The digest first: if that is right, a wrong byte on the medium is not the network's fault.
    Status check() {
        EB_TRY(require(std::exchange(digest_, {}) == EB_TRY(digest_by_lab()), kChecking,
                       "the download's SHA-256 is not the image's"));
        EndlessPattern image(position_);
        for (std::uint32_t offset = 0; offset < bench_.bytes(); offset += kSectorBytes) {
            EB_TRY(flash_.read(offset, sector_));
            const std::size_t intact = image.match(sector_);
            if (intact == kSectorBytes) continue;
            bench_.explanation().print("the first is byte ", offset + intact);
            return failure("reading the image back", "the medium holds other bytes");
        }
        return {};
    }

private:
    [[nodiscard]] Text<40> path(std::string_view what) const {
        return Text<40>('/', what, '/', position_, '/', bench_.bytes());
    }

    Status store(Bytes piece) {
        EB_TRY(require(piece.size() <= bench_.bytes() - received_, kChecking,
                       "the image is longer than was asked for"));
        while (!piece.empty()) {
            const std::size_t filled = received_ % kSectorBytes;
            const std::size_t count = std::min(piece.size(), sector_.size() - filled);
            std::memcpy(&sector_[filled], piece.data(), count);
            piece = piece.subspan(count);
            received_ += static_cast<std::uint32_t>(count);
            if (received_ % kSectorBytes == 0) EB_TRY(store_sector(received_ - kSectorBytes));
        }
        return {};
    }

    Status store_sector(std::uint32_t offset) {
        Probe& probe = bench_.probe();
        probe.phase("hashing");
        EB_TRY(hasher_->update(sector_));
        probe.phase("erasing");
        EB_TRY(flash_.erase(offset, kSectorBytes));
        probe.phase("writing");
        EB_TRY(flash_.program(offset, sector_));
        probe.phase(kReceiving);
        return {};
    }

    Result<Sha256> digest_by_lab() {
        const auto tcp = EB_TRY(lab_.connect(LabService::http));
        Text<Sha256().size()> body;
        const http::Response response = EB_TRY(http::exchange(
            *tcp, {lab_.host(), path("sha256")}, [&](Bytes piece) { body.write(text_of(piece)); }));
        Sha256 digest{};
        EB_TRY(require(response.status == 200 && response.body_size == digest.size(), kChecking,
                       "the lab did not tell the image's SHA-256"));
        std::ranges::copy(bytes_of(body), digest.begin());
        return digest;
    }

    Bench& bench_;
    const Lab& lab_;
    Flash& flash_;
    Owned<crypto::Hasher> hasher_;
    Buffer sector_;
    std::uint32_t position_ = 0;  // Of the latest image, in the endless pattern.
    std::uint32_t received_ = 0;
    Sha256 digest_{};
};

Status measure_over_tcp(Bench& bench, const Lab& lab, Update& update) {
    Probe& probe = bench.probe();
    Owned<Stream> tcp;
    return bench.measure({
        .operation = [&]() -> Status {
            tcp = EB_TRY(probe.waiting([&] { return lab.connect(LabService::http); }));
            probe.count("round_trips", 1);
            MeteredStream stream(*tcp, probe);
            return update.download(stream);
        },
        .after =
            [&] {
                tcp = nullptr;
                return update.check();
            },
    });
}

// The handshake of the https cases, which is ESP-IDF's default.
Status measure_over_tls(Bench& bench, crypto::Provider& provider, Update& update) {
    TlsPlan plan = TlsPlan::usual(crypto::TlsVersion::tls12, "rsa2048");
    plan.service = LabService::https;
    plan.needs_lab = true;
    const auto client = EB_TRY(make_tls_client(bench, provider, plan));
    return bench.measure({
        .operation = [&]() -> Status {
            EB_TRY(client->open_timed());
            return update.download(client->tls());
        },
        .after = [&]() -> Status {
            EB_TRY(client->close());
            return update.check();
        },
    });
}

}  // namespace

Status measure_update(Bench& bench, crypto::Provider& provider, UpdateMedium& medium,
                      bool is_secure) {
    const Lab lab = EB_TRY(Lab::find(bench));
    Update update(bench, lab, medium.flash());
    EB_TRY(update.set_up(provider));
    bench.probe().note("medium", medium.name());
    return is_secure ? measure_over_tls(bench, provider, update)
                     : measure_over_tcp(bench, lab, update);
}

void update_cases(Catalog& catalog, crypto::Provider& provider) {
    constexpr std::array<std::uint32_t, 1> kImageSize{64 * kSectorBytes};
    catalog.set_needs(Needs::lab);
    for (const bool is_secure : {false, true}) {
        catalog.add_sizes(CaseId(is_secure ? "ota.https" : "ota.http"),
                          {.role = Role::update,
                           .protocol = "http",
                           .transport = is_secure ? "tls" : "tcp",
                           .action = "download"},
                          kImageSize, Effort::heavy, [&](Bench& bench) -> Status {
                              const auto medium = EB_TRY(port::open_update_medium());
                              return measure_update(bench, provider, *medium, is_secure);
                          });
    }
}

}  // namespace espbench::suites
