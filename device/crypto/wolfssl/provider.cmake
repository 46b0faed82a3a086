# wolfSSL from source, as user_settings.h configures it. Its own CMake files know neither bare metal
# nor ESP-IDF.
set(crypt aes asn chacha chacha20_poly1305 cmac coding curve25519 dh ecc ed25519 error
          fe_operations ge_operations hash hmac kdf logging md5 memory poly1305 pwdbased random
          rsa sha sha256 sha3 sha512 tfm wc_encrypt wc_mldsa wc_mlkem wc_mlkem_poly wc_port
          wolfmath)
set(tls internal keys ssl tls tls13 wolfio)
if(profile STREQUAL "tuned")
    list(APPEND crypt sp_c32 sp_c64)
    set(definitions ESPBENCH_WOLFSSL_TUNED)
endif()
if(ESP_PLATFORM)
    set(port esp32_aes esp32_mp esp32_sha esp32_util esp_sdk_mem_lib)
    list(APPEND crypt fe_low_mem ge_low_mem)  # On Xtensa it insists on its small 25519 code.
    # In 5.9.2 this file does not compile without its counters.
    set_property(SOURCE "${source}/wolfcrypt/src/port/Espressif/esp32_mp.c"
                 PROPERTY COMPILE_DEFINITIONS WOLFSSL_HW_METRICS)
    # It includes FreeRTOS.h without its folder.
    idf_component_get_property(freertos freertos COMPONENT_DIR)
    set(includes "${freertos}/FreeRTOS-Kernel/include/freertos")
endif()
list(TRANSFORM crypt REPLACE ".+" "${source}/wolfcrypt/src/\\0.c")
list(TRANSFORM tls REPLACE ".+" "${source}/src/\\0.c")
list(TRANSFORM port REPLACE ".+" "${source}/wolfcrypt/src/port/Espressif/\\0.c")

add_library(${library} STATIC ${crypt} ${tls} ${port})
target_include_directories(${library} SYSTEM PUBLIC "${source}" ${includes} "${CMAKE_CURRENT_LIST_DIR}")
target_compile_definitions(${library} PUBLIC WOLFSSL_USER_SETTINGS ${definitions})
set_property(SOURCE "${source}/wolfcrypt/src/logging.c"
             PROPERTY COMPILE_DEFINITIONS ESPBENCH_WOLFSSL_LOGGING_C)
target_compile_options(${library} PRIVATE ${options})

if(ESP_PLATFORM)
    include("${CMAKE_CURRENT_LIST_DIR}/esp-idf/locks.cmake")
endif()
