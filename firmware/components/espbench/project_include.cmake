# For every project that has this component, a user's own included.
include("${CMAKE_CURRENT_LIST_DIR}/../../../cmake/idf-versions.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../../../cmake/deps.cmake")
if(NOT MBEDTLS_TUNING_LIBSODIUM)
    espbench_locate(libsodium MBEDTLS_TUNING_LIBSODIUM)
endif()
