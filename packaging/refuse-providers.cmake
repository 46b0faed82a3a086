# CPack reads this first. A package is for passing on, and its notices cover Mbed TLS 3 alone.
if(CPACK_ESPBENCH_PROVIDERS)
    message(FATAL_ERROR "A package leaves out the optional libraries, of which wolfSSL would put it "
                        "under the GPL. Run 'make deb PROVIDERS=none'.")
endif()
