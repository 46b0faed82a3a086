/* An installed Mbed TLS 4 asks the processor for AES-NI. The linker sends the question here, so
 * that it runs the AES that a chip does, as the Mbed TLS 3.6 of the Linux port is configured to. */
int __wrap_mbedtls_aesni_has_support(unsigned int what);

int __wrap_mbedtls_aesni_has_support(unsigned int what) {
    (void)what;
    return 0;
}

/* Its settings are those that it was built with, and so not the stock profile's. */
const char* espbench_profile(void) {
    return "custom";
}
