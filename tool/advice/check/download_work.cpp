#include "advice/check/download_work.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include <fmt/core.h>

#include "model/counts.hpp"
#include "model/range.hpp"

namespace espbench::advice {
namespace {

// AES-256 has 14 rounds where AES-128 has 10, and ln(14 / 10) is 1.645 of these.
constexpr double kSpreadOfLongerKey = 0.2;

// Reading a level's counts takes far longer than all the rest of a budget.
std::vector<results::Work> work_on_a_record(const std::string& operation,
                                            const std::string& level) {
    static std::mutex mutex;
    static std::map<std::string, model::Counted> counts;
    const std::scoped_lock lock(mutex);
    if (std::ranges::count(model::kCountedLevels, level) == 0)
        throw model::NoEstimate(fmt::format("no cipher is counted at {}", level));
    if (!counts.contains(level)) counts.emplace(level, model::shipped_counts(level, false));
    const auto* row = counts.at(level).find(fmt::format("{}/{}", operation, kLongestRecord));
    if (row == nullptr) throw model::NoEstimate(fmt::format("{} is not counted", operation));
    return row->work;
}

bool suite_has(std::string_view suite, std::string_view word) {
    return suite.find(word) != std::string_view::npos;
}

bool has_aes256(std::string_view suite) {
    return suite_has(suite, "AES256") || suite_has(suite, "AES_256");
}

// The counted one that is nearest to the suite's.
std::string counted_cipher_for(std::string_view suite) {
    if (suite_has(suite, "CHACHA20")) return "chacha20-poly1305";
    if (!suite_has(suite, "AES"))
        throw model::NoEstimate(fmt::format("the cipher of {} is not counted", suite));
    if (suite_has(suite, "GCM")) return has_aes256(suite) ? "aes256-gcm" : "aes128-gcm";
    return suite_has(suite, "CCM") ? "aes128-ccm" : "aes128-cbc-sha256";
}

}  // namespace

RecordWork price_record(std::string_view suite, const sdk::Setup& setup) {
    const std::string& level = setup.optimization;
    const std::string cipher = counted_cipher_for(suite);
    auto work = work_on_a_record(fmt::format("tls.record.{}.receive", cipher), level);
    if (cipher.ends_with("sha256") && !suite.ends_with("SHA256")) {
        std::erase_if(work,
                      [](const auto& part) { return part.job.kind == results::Kind::sha256; });
        const char* hash = suite.ends_with("SHA384") ? "crypto.hash.sha384" : "crypto.hash.sha1";
        std::ranges::copy(work_on_a_record(hash, level), std::back_inserter(work));
    }
    std::vector<model::Doubt> doubts;
    if (has_aes256(suite) && cipher.starts_with("aes128"))
        doubts.push_back({"its longer key", kSpreadOfLongerKey});

    const model::Pricing pricing(setup);
    const auto hashing = work_on_a_record("crypto.hash.sha256", level);
    return {model::estimate_of(pricing.terms_of(work), pricing, doubts).time,
            model::estimate_of(pricing.terms_of(hashing), pricing).time};
}

}  // namespace espbench::advice
