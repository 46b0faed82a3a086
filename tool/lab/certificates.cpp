#include "lab/certificates.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>
#include <openssl/bn.h>
#include <openssl/pem.h>
#include <openssl/pkcs12.h>
#include <openssl/pkcs7.h>
#include <openssl/x509v3.h>

#include "core/bytes.hpp"
#include "core/settings.hpp"
#include "core/text.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/plain_text.hpp"

namespace espbench::lab {
namespace {

constexpr std::size_t kMaxCertificates = 8;
// The limit is on the certificates themselves; their file may be PEM with text around it.
constexpr std::uintmax_t kMaxPemSize = 1U << 20U;

void add_extension(X509* certificate, X509* issuer, int kind, const char* value) {
    X509V3_CTX context{};
    X509V3_set_ctx(&context, issuer, certificate, nullptr, nullptr, 0);
    const FreedBy<X509_EXTENSION, X509_EXTENSION_free> extension(
        checked(X509V3_EXT_conf_nid(nullptr, &context, kind, value)));
    checked(X509_add_ext(certificate, extension.get(), -1));
}

// One by one and not as a configuration string, in which a comma would start another name.
void add_names(X509* certificate, const std::vector<std::string>& names) {
    const FreedBy<GENERAL_NAMES, GENERAL_NAMES_free> list(checked(GENERAL_NAMES_new()));
    for (const std::string& name : names) {
        const bool is_address = FreedBy<ASN1_OCTET_STRING, ASN1_OCTET_STRING_free>(
                                    a2i_IPADDRESS(name.c_str())) != nullptr;
        checked(sk_GENERAL_NAME_push(
            list.get(),
            checked(a2i_GENERAL_NAME(nullptr, nullptr, nullptr, is_address ? GEN_IPADD : GEN_DNS,
                                     name.c_str(), 0))));
    }
    checked(X509_add1_ext_i2d(certificate, NID_subject_alt_name, list.get(), 0, 0));
}

void add_uses(X509* certificate, X509* issuer, const CertificateRequest& request) {
    using Use = CertificateRequest::Use;
    const bool is_authority = request.use == Use::authority;
    const bool is_rsa = EVP_PKEY_is_a(X509_get0_pubkey(certificate), "RSA") != 0;
    const char* leaf_usage =
        is_rsa ? "critical,digitalSignature,keyEncipherment" : "critical,digitalSignature";
    add_extension(certificate, issuer, NID_basic_constraints,
                  is_authority ? "critical,CA:TRUE" : "critical,CA:FALSE");
    add_extension(certificate, issuer, NID_key_usage,
                  is_authority ? "critical,keyCertSign,cRLSign" : leaf_usage);
    add_extension(certificate, issuer, NID_subject_key_identifier, "hash");
    if (issuer != certificate)
        add_extension(certificate, issuer, NID_authority_key_identifier, "keyid");
    if (is_authority) return;
    add_extension(certificate, issuer, NID_ext_key_usage,
                  request.use == Use::server ? "serverAuth" : "clientAuth,serverAuth");
    add_names(certificate, request.names);
}

// By days and seconds, since Windows cannot convert a time_t from before 1970.
void set_time(ASN1_TIME* time, Moment moment) {
    const auto day = std::chrono::floor<std::chrono::days>(moment);
    checked(ASN1_TIME_adj(time, 0, static_cast<int>(day.time_since_epoch().count()),
                          static_cast<long>((moment - day).count())));
}

Moment moment_of(const ASN1_TIME* time) {
    const FreedBy<ASN1_TIME, ASN1_TIME_free> epoch(checked(ASN1_TIME_set(nullptr, 0)));
    int days = 0;
    int seconds = 0;
    checked(ASN1_TIME_diff(&days, &seconds, epoch.get(), time));
    return Moment{} + std::chrono::days(days) + std::chrono::seconds(seconds);
}

void date_and_sign(X509* certificate, const Validity& validity, EVP_PKEY* issuer_key) {
    const FreedBy<BIGNUM, BN_free> serial(checked(BN_new()));
    checked(BN_rand(serial.get(), 127, BN_RAND_TOP_ONE, BN_RAND_BOTTOM_ANY));
    checked(BN_to_ASN1_INTEGER(serial.get(), X509_get_serialNumber(certificate)));
    set_time(X509_getm_notBefore(certificate), validity.from);
    set_time(X509_getm_notAfter(certificate), validity.until);
    checked(X509_sign(certificate, issuer_key, EVP_sha256()));
}

std::string written_by(const auto& write) {
    const Bio memory(checked(BIO_new(BIO_s_mem())));
    write(memory.get());
    char* data = nullptr;
    const auto size = BIO_get_mem_data(memory.get(), &data);
    return {data, static_cast<std::size_t>(size)};
}

Bio reader_of(const std::string& content) {
    return Bio(checked(BIO_new_mem_buf(content.data(), static_cast<int>(content.size()))));
}

bool is_pem(const std::string& content) {
    return content.find("-----BEGIN ") != std::string::npos;
}

int no_password(char* /*buffer*/, int /*size*/, int /*is_writing*/, void* /*data*/) {
    return -1;
}

// Appends the certificates of DER that is one or more of them, or PKCS#7. Returns whether it all
// was.
bool decode_into(Chain& chain, const std::string& der) {
    const FreedBy<PKCS7, PKCS7_free> wrapper(d2i_PKCS7_bio(reader_of(der).get(), nullptr));
    if (wrapper && PKCS7_type_is_signed(wrapper.get()) && wrapper->d.sign != nullptr) {
        const auto* wrapped = wrapper->d.sign->cert;
        for (int i = 0; i < sk_X509_num(wrapped); ++i)
            chain.push_back(share(sk_X509_value(wrapped, i)));
        return true;
    }
    const std::size_t before = chain.size();
    const Bio reader = reader_of(der);
    // Each starts as a SEQUENCE. An editor or a C array may add a line end or a zero to the last.
    while (der[der.size() - BIO_ctrl_pending(reader.get())] == '\x30') {
        X509* next = d2i_X509_bio(reader.get(), nullptr);
        if (next == nullptr) return false;
        chain.emplace_back(next);
    }
    return chain.size() != before;
}

// Appends those of each block that has any. Returns false at a block that is damaged.
bool decode_pem_into(Chain& chain, const std::string& text) {
    const Bio reader = reader_of(text);
    for (;;) {
        char* label = nullptr;
        char* header = nullptr;
        unsigned char* data = nullptr;
        long size = 0;
        if (PEM_read_bio(reader.get(), &label, &header, &data, &size) == 0)
            return ERR_GET_REASON(ERR_peek_last_error()) == PEM_R_NO_START_LINE;
        const std::string kind = label;
        const std::string der(data, data + size);
        OPENSSL_free(label);
        OPENSSL_free(header);
        OPENSSL_clear_free(data, static_cast<std::size_t>(size));
        const bool has_certificates = kind.ends_with("CERTIFICATE") || kind == "PKCS7";
        if (has_certificates && !decode_into(chain, der)) return false;
    }
}

// As it is pasted from a web page or from YAML: with no indent, blank line or byte-order mark.
std::string bare_lines(std::string_view bytes) {
    const std::string text = plain_text(bytes).value_or("");
    std::string bare;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = trim(take_until(rest, '\n'));
        if (!line.empty()) bare.append(line) += '\n';
    }
    return bare;
}

const char* name_other_content(const std::string& content) {
    if (content.find("PRIVATE KEY-----") != std::string::npos ||
        PrivateKey(d2i_PrivateKey_bio(reader_of(content).get(), nullptr)))
        return "a private key and no certificate";
    if (FreedBy<PKCS12, PKCS12_free>(d2i_PKCS12_bio(reader_of(content).get(), nullptr)))
        return "PKCS#12, from which 'openssl pkcs12 -nokeys' takes the certificates";
    if (content.starts_with("\xff\xfe") || content.starts_with("\xfe\xff")) return "UTF-16 text";
    return "no certificate";
}

}  // namespace

Moment present_moment() {
    return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

Validity Validity::starting(Moment now, std::chrono::days lifetime) {
    return {now - std::chrono::days(2), now + lifetime};
}

Validity Validity::of(const X509* certificate) {
    return {moment_of(X509_get0_notBefore(certificate)),
            moment_of(X509_get0_notAfter(certificate))};
}

Validity Validity::joined(const Validity& other) const {
    return {std::min(from, other.from), std::max(until, other.until)};
}

PrivateKey generate_key(std::string_view type) {
    if (type.starts_with("rsa")) {
        return PrivateKey(checked(EVP_PKEY_Q_keygen(
            nullptr, nullptr, "RSA", parse_number<std::size_t>(type.substr(3)).value())));
    }
    const std::string curve =
        type.starts_with('p') ? fmt::format("P-{}", type.substr(1)) : std::string(type);
    return PrivateKey(checked(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", curve.c_str())));
}

Certificate issue(const CertificateRequest& request, EVP_PKEY* key, const Identity* issuer) {
    Certificate owner(checked(X509_new()));
    X509* certificate = owner.get();
    X509* signer = issuer != nullptr ? issuer->chain.front().get() : certificate;
    checked(X509_set_version(certificate, X509_VERSION_3));
    checked(X509_NAME_add_entry_by_NID(X509_get_subject_name(certificate), NID_commonName,
                                       MBSTRING_UTF8, bytes_of(request.common_name).data(), -1, -1,
                                       0));
    checked(X509_set_issuer_name(certificate, X509_get_subject_name(signer)));
    checked(X509_set_pubkey(certificate, key));
    add_uses(certificate, signer, request);
    date_and_sign(certificate,
                  request.validity.value_or(Validity::starting(present_moment(), request.lifetime)),
                  issuer != nullptr ? issuer->key.get() : key);
    return owner;
}

Certificate reissue(X509* original, const Validity& validity, EVP_PKEY* issuer_key) {
    if (X509_verify(original, issuer_key) != 1) {
        ERR_clear_error();
        return nullptr;
    }
    Certificate copy(checked(X509_dup(original)));
    date_and_sign(copy.get(), validity, issuer_key);
    return copy;
}

std::string curve_of(const EVP_PKEY* key) {
    std::array<char, 64> name{};
    EVP_PKEY_get_group_name(key, name.data(), name.size(), nullptr);
    return name.data();
}

bool is_for(X509* certificate, const std::string& host_or_address) {
    return X509_check_ip_asc(certificate, host_or_address.c_str(), 0) == 1 ||
           X509_check_host(certificate, host_or_address.c_str(), 0,
                           X509_CHECK_FLAG_NEVER_CHECK_SUBJECT, nullptr) == 1;
}

bool has_expired(const X509* certificate) {
    return X509_cmp_current_time(X509_get0_notAfter(certificate)) < 0;
}

std::string to_pem(const Chain& chain) {
    return written_by([&](BIO* out) {
        for (const Certificate& certificate : chain)
            checked(PEM_write_bio_X509(out, certificate.get()));
    });
}

std::string to_pem(EVP_PKEY* key) {
    return written_by([&](BIO* out) {
        checked(PEM_write_bio_PrivateKey(out, key, nullptr, nullptr, 0, nullptr, nullptr));
    });
}

std::string to_der(const Chain& chain) {
    return written_by([&](BIO* out) {
        for (const Certificate& certificate : chain) checked(i2d_X509_bio(out, certificate.get()));
    });
}

std::string to_der(EVP_PKEY* key) {
    return written_by([&](BIO* out) { checked(i2d_PrivateKey_bio(out, key)); });
}

std::string to_der(const X509_NAME* name) {
    const unsigned char* der = nullptr;
    std::size_t size = 0;
    checked(X509_NAME_get0_der(name, &der, &size));
    return {der, der + size};
}

std::string public_key_der(const X509* certificate) {
    return written_by(
        [&](BIO* out) { checked(i2d_X509_PUBKEY_bio(out, X509_get_X509_PUBKEY(certificate))); });
}

Certificate share(X509* certificate) {
    checked(X509_up_ref(certificate));
    return Certificate(certificate);
}

void check_limits(const Chain& chain, std::string_view origin) {
    if (chain.size() <= kMaxCertificates && to_der(chain).size() <= settings::kMaxValueSize) return;
    throw BadInput(
        fmt::format("'{}' holds more than the limit of 8 certificates or 32 KiB. Keep only "
                    "those that are needed.",
                    origin));
}

Chain read_bundle(const std::filesystem::path& path) {
    const std::string content = read_file(path, kMaxPemSize);
    Chain chain;
    const bool is_damaged = is_pem(content) ? !decode_pem_into(chain, bare_lines(content))
                                            : !decode_into(chain, content) && !chain.empty();
    const char* instead = chain.empty() ? name_other_content(content) : nullptr;
    ERR_clear_error();
    if (is_damaged)
        throw BadInput(
            fmt::format("certificate {} of '{}' is damaged.", chain.size() + 1, path.string()));
    if (instead == nullptr) return chain;
    throw BadInput(
        fmt::format("'{}' holds {}. Try a PEM or DER certificate.", path.string(), instead));
}

Chain read_chain(const std::filesystem::path& path) {
    Chain chain = read_bundle(path);
    check_limits(chain, path.string());
    return chain;
}

PrivateKey read_key(const std::filesystem::path& path) {
    const std::string content = read_file(path, kMaxPemSize);
    const std::string bare = is_pem(content) ? bare_lines(content) : content;
    const Bio reader = reader_of(bare);
    PrivateKey key(is_pem(content)
                       ? PEM_read_bio_PrivateKey(reader.get(), nullptr, no_password, nullptr)
                       : d2i_PrivateKey_bio(reader.get(), nullptr));
    ERR_clear_error();
    if (!key)
        throw BadInput(fmt::format(
            "'{}' holds no private key that can be read. Try PEM or DER with no password.",
            path.string()));
    return key;
}

Identity read_identity(const std::filesystem::path& chain, const std::filesystem::path& key) {
    Identity identity{read_chain(chain), read_key(key)};
    if (X509_check_private_key(identity.chain.front().get(), identity.key.get()) != 1) {
        ERR_clear_error();
        throw BadInput(
            fmt::format("the key in '{}' does not belong to the first certificate in '{}'.",
                        key.string(), chain.string()));
    }
    return identity;
}

}  // namespace espbench::lab
