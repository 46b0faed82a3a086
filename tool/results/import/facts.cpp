#include "results/import/facts.hpp"

#include <span>
#include <vector>

#include "results/pattern.hpp"

namespace espbench::results {
namespace {

struct FactRule {
    Fact fact;
    Pattern line;
    const char* value = "$1";
};

Facts facts_by(std::span<const FactRule> rules, std::string_view line) {
    Facts facts;
    for (const FactRule& rule : rules) {
        if (const auto value = rule.line.rewrite(line, rule.value)) facts[rule.fact] = *value;
    }
    return facts;
}

}  // namespace

Facts printed_facts(std::string_view line) {
    static const std::vector<FactRule> rules{
        {Fact::boot, {"ESP-ROM:", ""}, ""},
        {Fact::boot, {"ets ", R"(ets [A-Z][a-z]{2} +\d+ 20\d\d)"}, ""},
        {Fact::chip, {"ESP-ROM:", R"(ESP-ROM:(esp32\w*)-)"}},
        {Fact::chip, {"boot.esp32", R"(boot\.(esp32\w*):)"}},
        {Fact::chip, {"CONFIG_IDF_TARGET", R"(CONFIG_IDF_TARGET = (esp32\w*))"}},
        {Fact::hertz, {"cpu freq:", R"(cpu freq: (\d{7,10})\b)"}},
        {Fact::hertz, {"fsys=", R"(fsys=(\d{7,10})\b)"}},
        {Fact::configured_mhz, {"CPU_FREQ_MHZ", R"(CPU_FREQ_MHZ = (\d{2,3}) MHz)"}},
        {Fact::sdk, {"ESP-IDF", R"((?:boot|cpu_start|app_init): ESP-IDF:? +(v\S+))"}, "ESP-IDF $1"},
        // The misspelling is wolfSSL's.
        {Fact::optimization, {"Compiler Optimi", "Optimiza?tion: Performance"}, "-O2"},
        {Fact::optimization, {"Compiler Optimi", "Optimiza?tion: Size"}, "-Os"},
        {Fact::optimization, {"Compiler Optimi", "Optimiza?tion: None"}, "-O0"},
        {Fact::optimization, {"compiler: ", R"(^\s*compiler: .* (-O[0-3sg])\b)"}},
        {Fact::compiler, {"compiler: ", R"(^\s*compiler: ((?!information)\S+))"}},
        {Fact::accelerated, {"_CRYPT is enabled", R"(\bESP32\w*_CRYPT is enabled)"}, "on"},
        {Fact::accelerated, {"HW acceleration DISABLED", ""}, "off"},
        {Fact::accelerated, {"Hardware", R"(^\W*Hardware [Aa]cceleration\W*$)"}, "on"},
        {Fact::accelerated, {"Software", R"(^\W*Software only(?: implementation)?\W*$)"}, "off"},
        {Fact::no_aes_unit, {"disabled HW AES", ""}, ""},
        {Fact::no_sha_unit, {"disabled HW SHA", ""}, ""},
        {Fact::no_mpi_unit, {"disabled HW RSA", ""}, ""},
        {Fact::wolfssl_version, {"wolfSSL version", R"(wolfSSL version (\d+\.\d+\.\d+))"}},
        {Fact::wolfssl_version, {"LIBWOLFSSL_VERSION", R"(VERSION_STRING = (\d+\.\d+\.\d+))"}},
        {Fact::wolfcrypt_banner, {"wolfSSL version", ""}, ""},
        {Fact::block_size, {"block bytes", R"(\(block bytes (\d{1,9})\D)"}},
        {Fact::mbedtls_version, {"TLS", R"(^\s*[Mm]bed ?TLS (?:version )?(\d+\.\d+\.\d+))"}},
        {Fact::openssl_version, {"version: ", R"(^\s*version: (\d+\.\d+\.\d+\S*))"}},
        {Fact::openssl_version, {"OpenSSL ", R"(^\s*OpenSSL (\d+\.\d+\.\d+\S*))"}},
        {Fact::libressl_version, {"LibreSSL ", R"(^\s*LibreSSL (\d+\.\d+\.\d+))"}},
        {Fact::several_processes, {"Forked child 1", ""}, ""},
    };
    return facts_by(rules, line);
}

Facts written_facts(std::string_view line) {
    static const std::vector<FactRule> rules{
        {Fact::chip, {"Model", R"(^\W*Model ?: *(ESP32(?:-[SCHP]\d{1,2})?)(?:-WR|-MINI|\s|$))"}},
        {Fact::configured_mhz, {"CPU Speed", R"(^\W*CPU Speed ?: *(\d{2,3}) ?M[Hh]z)"}},
        {Fact::sdk, {"ESP-IDF", R"(^\W*ESP-IDF ?: *(v[\w.-]+))"}, "ESP-IDF $1"},
    };
    return facts_by(rules, line);
}

}  // namespace espbench::results
