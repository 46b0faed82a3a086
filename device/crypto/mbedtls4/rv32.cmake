# mbedtls4.elf: the rv32 port on a Mbed TLS 4 that is installed for RV32IMC, if there is one.
espbench_locate(mbedtls4-rv32 mbedtls4_prefix)
set(ESPBENCH_MBEDTLS4_RV32_PREFIX "${mbedtls4_prefix}"
    CACHE PATH "Where Mbed TLS 4 is installed for RV32IMC, with its static libraries")
set(ESPBENCH_MBEDTLS4_RV32_OPTIMIZATION -Os
    CACHE STRING "The level that it was built with, which its results report: -Og, -Os or -O2")

function(espbench_rv32_mbedtls4 prefix optimization)
    if(NOT optimization MATCHES "^-(Og|Os|O2)$")
        message(FATAL_ERROR "ESPBENCH_MBEDTLS4_RV32_OPTIMIZATION is '${optimization}'. "
                            "Try -Og, -Os or -O2.")
    endif()
    set(level ${CMAKE_MATCH_1})
    set(archives mbedtls mbedx509 tfpsacrypto)
    list(TRANSFORM archives REPLACE ".+" "${prefix}/lib/lib\\0.a")

    espbench_default_adapter(4 psa_sources)
    espbench_device_library(adapters_mbedtls4 -O2 ${psa_sources} target.cpp)
    target_include_directories(adapters_mbedtls4 SYSTEM PRIVATE "${prefix}/include")
    target_link_libraries(adapters_mbedtls4 PRIVATE espbench_core)
    # Its settings are those that it was built with, and so not the stock profile's.
    set_target_properties(adapters_mbedtls4 PROPERTIES LEVEL ${optimization} PROFILE custom
                                                       EXCLUDE_FROM_ALL ON)

    # The stock image's options, with other libraries.
    espbench_rv32_image(mbedtls4 espbench_codecs_${level}
        -Wl,--whole-archive espbench_rv32_port -Wl,--no-whole-archive
        -Wl,--start-group espbench_rv32_harness espbench_protocols_${level} adapters_mbedtls4
        ${archives} espbench_file_systems_${level} $<TARGET_FILE:espbench_core> -Wl,--end-group espbench_core)
    target_sources(mbedtls4 PRIVATE "${espbench_provider_list}")
    espbench_device_options(mbedtls4 "${espbench_flags_${level}}")
    target_link_options(mbedtls4 PRIVATE $<TARGET_PROPERTY:espbench_stock,INTERFACE_LINK_OPTIONS>)
endfunction()

if(EXISTS "${ESPBENCH_MBEDTLS4_RV32_PREFIX}/lib/libtfpsacrypto.a")
    espbench_rv32_mbedtls4("${ESPBENCH_MBEDTLS4_RV32_PREFIX}" "${ESPBENCH_MBEDTLS4_RV32_OPTIMIZATION}")
elseif(NOT ESPBENCH_MBEDTLS4_RV32_PREFIX STREQUAL mbedtls4_prefix)
    message(WARNING "Mbed TLS 4 is left out: it is not in ${ESPBENCH_MBEDTLS4_RV32_PREFIX}. "
                    "docs/providers.md says what that folder must hold.")
endif()
