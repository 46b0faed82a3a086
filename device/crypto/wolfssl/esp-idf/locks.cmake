# wolfSSL's Espressif port drives the AES, SHA and MPI units as if it were alone with them, and Wi-Fi's
# supplicant uses them from another task. This puts ESP-IDF's own locks around it, with no change to
# its source: its calls that switch a unit on and off are renamed, and others are wrapped.
set(here "${CMAKE_CURRENT_LIST_DIR}")
set(port "${source}/wolfcrypt/src/port/Espressif")
target_sources(${adapter} PRIVATE "${here}/aes.cpp" "${here}/mpi.cpp" "${here}/sha.cpp")

foreach(unit aes mp sha)
    set_property(SOURCE "${port}/esp32_${unit}.c" APPEND PROPERTY COMPILE_DEFINITIONS
                 periph_module_enable=espbench_${unit}_on periph_module_disable=espbench_${unit}_off)
endforeach()
set_property(SOURCE "${port}/esp32_sha.c" APPEND PROPERTY COMPILE_DEFINITIONS
             ets_sha_enable=espbench_rom_sha_on ets_sha_disable=espbench_rom_sha_off)

# The port has drivers for these chips alone, as in espressif_settings.h.
if(NOT IDF_TARGET MATCHES "^esp32(s2|s3|c2|c3|c6)?$")
    return()
endif()
set(wrapped "")
if(CONFIG_MBEDTLS_HARDWARE_MPI)
    list(APPEND wrapped esp_mp_mul esp_mp_mulmod esp_mp_exptmod)
endif()
if(CONFIG_MBEDTLS_HARDWARE_SHA)
    list(APPEND wrapped esp_sha_try_hw_lock)
endif()
if(CONFIG_MBEDTLS_HARDWARE_SHA AND CONFIG_SOC_SHA_SUPPORT_RESUME)
    foreach(hash Sha Sha224 Sha256 Sha384 Sha512)
        list(APPEND wrapped wc_${hash}Update wc_${hash}Final wc_${hash}GetHash wc_${hash}Copy)
    endforeach()
endif()
list(TRANSFORM wrapped REPLACE ".+" "-Wl,--wrap=\\0,--undefined=__wrap_\\0")
target_link_libraries(${adapter} INTERFACE ${wrapped})
