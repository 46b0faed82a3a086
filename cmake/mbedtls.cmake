# Mbed TLS from source, in the stock profile. It defines the target espbench_mbedtls.
if(NOT EXISTS "${ESPBENCH_MBEDTLS_SOURCE}/library/ssl_tls.c")
    message(FATAL_ERROR "There is no Mbed TLS source in ${ESPBENCH_MBEDTLS_SOURCE}. "
                        "Run 'make build', or set ESPBENCH_MBEDTLS_SOURCE.")
endif()

# The release's own CMake files choose their own optimisation level, so its sources are listed here.
file(GLOB mbedtls_sources "${ESPBENCH_MBEDTLS_SOURCE}/library/*.c")
add_library(espbench_mbedtls STATIC ${mbedtls_sources})
target_include_directories(espbench_mbedtls SYSTEM PUBLIC "${ESPBENCH_MBEDTLS_SOURCE}/include")
target_compile_definitions(espbench_mbedtls PUBLIC
    MBEDTLS_USER_CONFIG_FILE="crypto/mbedtls/stock_config.h")
target_include_directories(espbench_mbedtls PUBLIC "${PROJECT_SOURCE_DIR}/device")
target_compile_options(espbench_mbedtls PRIVATE ${ESPBENCH_OPTIMIZATION})
if(CMAKE_SYSTEM_NAME STREQUAL "Generic")
    target_compile_definitions(espbench_mbedtls PUBLIC MBEDTLS_PLATFORM_MS_TIME_ALT)
endif()
set_target_properties(espbench_mbedtls PROPERTIES COMPILE_WARNING_AS_ERROR OFF)
