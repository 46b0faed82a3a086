# Mbed TLS from source, with the settings of `header`. Further arguments are compiler options.
# The release's own CMake files choose their own optimisation level, so its sources are listed here.
function(espbench_add_mbedtls name header)
    if(NOT EXISTS "${ESPBENCH_MBEDTLS_SOURCE}/library/ssl_tls.c")
        message(FATAL_ERROR "There is no Mbed TLS source in ${ESPBENCH_MBEDTLS_SOURCE}. "
                            "Run 'make build', or set ESPBENCH_MBEDTLS_SOURCE.")
    endif()
    set(source "${ESPBENCH_MBEDTLS_SOURCE}")
    set(p256m "${source}/3rdparty/p256-m")
    file(GLOB sources "${source}/library/*.c" "${p256m}/*.c" "${p256m}/p256-m/*.c")
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} SYSTEM PUBLIC "${source}/include" PRIVATE "${source}/library")
    target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}/device")
    target_compile_definitions(${name} PUBLIC MBEDTLS_USER_CONFIG_FILE="${header}")
    target_compile_options(${name} PRIVATE ${ARGN})
    set_target_properties(${name} PROPERTIES COMPILE_WARNING_AS_ERROR OFF)
endfunction()
