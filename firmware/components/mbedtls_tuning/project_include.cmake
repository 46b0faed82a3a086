# Only if one of these is changed, since the project may have such a file of its own. It goes to all
# components, because the settings change the size of structures that they share.
if(CONFIG_MBEDTLS_TUNING_P256M OR CONFIG_MBEDTLS_TUNING_GCM_LARGE_TABLE
   OR CONFIG_MBEDTLS_TUNING_ECP_WINDOW_SIZE MATCHES "[^4]"
   OR CONFIG_MBEDTLS_TUNING_MPI_WINDOW_SIZE MATCHES "[^3]")
    if(IDF_VERSION_MAJOR GREATER_EQUAL 6)
        message(FATAL_ERROR "mbedtls_tuning's further settings need the Mbed TLS 3.6 of ESP-IDF 5.")
    endif()
    idf_build_set_property(COMPILE_DEFINITIONS
        "MBEDTLS_USER_CONFIG_FILE=\"${CMAKE_CURRENT_LIST_DIR}/include/mbedtls_tuning.h\"" APPEND)
endif()
