# espbench-device-mbedtls4: the Linux port on an installed Mbed TLS 4.
espbench_locate(mbedtls4 mbedtls4_prefix)
set(ESPBENCH_MBEDTLS4_PREFIX "${mbedtls4_prefix}"
    CACHE PATH "Where Mbed TLS 4 is installed, with its static libraries")

# Static, because the heap meter does not see into a shared library.
set(archives mbedtls mbedx509 tfpsacrypto)
list(TRANSFORM archives REPLACE ".+" "${ESPBENCH_MBEDTLS4_PREFIX}/lib/lib\\0.a")
if(NOT EXISTS "${ESPBENCH_MBEDTLS4_PREFIX}/lib/libtfpsacrypto.a")
    message(WARNING "Mbed TLS 4 is left out: it is not in ${ESPBENCH_MBEDTLS4_PREFIX}. "
                    "docs/providers.md says how to get it.")
    return()
endif()

espbench_default_adapter(4 psa_sources)
espbench_device_library(espbench_program_mbedtls4 ${ESPBENCH_OPTIMIZATION} ${psa_sources}
                        "${espbench_provider_list}" $<TARGET_OBJECTS:espbench_basics> $<TARGET_OBJECTS:espbench_harness>)
target_include_directories(espbench_program_mbedtls4 SYSTEM PUBLIC "${ESPBENCH_MBEDTLS4_PREFIX}/include")
target_link_libraries(espbench_program_mbedtls4 PUBLIC espbench_core ${archives} PRIVATE espbench_file_systems)
add_dependencies(espbench_adapters espbench_program_mbedtls4)

add_executable(espbench-device-mbedtls4 "${device}/ports/linux/main.cpp" "${device}/all_cases.cpp"
               "${CMAKE_CURRENT_LIST_DIR}/prebuilt.c")
target_link_libraries(espbench-device-mbedtls4 PRIVATE espbench_linux_port espbench_program_mbedtls4 espbench_codecs)
# GNU ld 2.40 relaxes a newer assembler's push of a function's address into a call of that function.
target_link_options(espbench-device-mbedtls4 PRIVATE
                    LINKER:--wrap=mbedtls_aesni_has_support,--no-relax)
