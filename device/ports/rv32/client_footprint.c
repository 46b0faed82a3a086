/* What a TLS client calls. The linker keeps these and all that they need, and nothing else. */
#include <mbedtls/ctr_drbg.h>
#include <mbedtls/ssl.h>
#include <psa/crypto.h>

const void* const client_calls[] = {
    psa_crypto_init,           mbedtls_ctr_drbg_seed,   mbedtls_ctr_drbg_random,
    mbedtls_x509_crt_parse,    mbedtls_pk_parse_key,    mbedtls_ssl_config_defaults,
    mbedtls_ssl_conf_own_cert, mbedtls_ssl_setup,       mbedtls_ssl_set_hostname,
    mbedtls_ssl_set_session,   mbedtls_ssl_handshake,   mbedtls_ssl_get_session,
    mbedtls_ssl_read,          mbedtls_ssl_write,       mbedtls_ssl_close_notify,
    mbedtls_ssl_free,          mbedtls_ssl_config_free,
};
