# For all components, because these settings change the size of structures that they share.
idf_build_set_property(COMPILE_DEFINITIONS
    "MBEDTLS_USER_CONFIG_FILE=\"${CMAKE_CURRENT_LIST_DIR}/include/mbedtls_tuning.h\"" APPEND)
