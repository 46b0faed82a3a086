get_filename_component(device "${CMAKE_CURRENT_LIST_DIR}/../../../device" ABSOLUTE)

# ESP-IDF first runs this file as a script, where a glob cannot be watched.
if(NOT CMAKE_BUILD_EARLY_EXPANSION)
    include("${device}/../cmake/providers.cmake")
    set(mbedtls_major 3)
    if(IDF_VERSION_MAJOR GREATER_EQUAL 6)
        set(mbedtls_major 4)
    endif()
    espbench_default_adapter(${mbedtls_major} adapter)
    file(GLOB_RECURSE harness CONFIGURE_DEPENDS "${device}/core/*.cpp" "${device}/suites/*.cpp"
         "${device}/console/*.cpp" "${device}/ports/esp-idf/*.cpp" "${device}/ports/posix/*.cpp")
    file(GLOB storage CONFIGURE_DEPENDS "${device}/storage/*.cpp" "${device}/storage/littlefs/*.cpp")
    list(APPEND harness ${storage} ${adapter} "${espbench_provider_list}")
    file(GLOB_RECURSE protocols CONFIGURE_DEPENDS "${device}/protocols/*.cpp")
endif()

# ESP-IDF 6 has cJSON in its registry alone.
if(EXISTS "$ENV{IDF_PATH}/components/json/CMakeLists.txt")
    set(json json)
endif()

idf_component_register(
    SRCS ${harness} ${protocols}
    INCLUDE_DIRS "${device}"
    REQUIRES mbedtls mbedtls_tuning
    PRIV_REQUIRES bootloader_support esp_app_format esp_driver_gpio esp_driver_spi esp_partition
                  esp_driver_uart esp_driver_usb_serial_jtag
                  esp_eth esp_event esp_http_client esp_netif esp_psram esp_timer esp-tls lwip
                  nvs_flash esp_driver_sdmmc esp_driver_sdspi fatfs sdmmc wear_levelling
                  esp_wifi wpa_supplicant http_parser protobuf-c ${json})

# For the heap's probe, in memory.cpp.
target_link_libraries(${COMPONENT_LIB} INTERFACE "-Wl,--wrap=realloc,--undefined=__wrap_realloc")

# At -Og the harness and the adapters would add their own cost to every short operation. The code
# under test, which is the libraries and the protocols, keeps the project's optimisation level.
set_source_files_properties(${harness} PROPERTIES COMPILE_OPTIONS -O2)
# What has no part in a short operation is made small instead, so that all fits 2 MB of flash.
set(in_short_operations "crypto/" "core/(probe|sampler)" "ports/esp-idf/(clock|memory)" "suites/harness"
    "suites/crypto/(aead|bignum|cipher|hash|mac)" "suites/recipes/(base64|quic_packet|ssh_packet)"
    "suites/codecs/text")
list(JOIN in_short_operations "|" in_short_operations)
list(FILTER harness EXCLUDE REGEX "/device/(${in_short_operations})")
set(small -Os)
if(CONFIG_IDF_TARGET_ARCH_RISCV)
    list(APPEND small -msave-restore)
endif()
set_source_files_properties(${harness} PROPERTIES COMPILE_OPTIONS "${small}")

# An assertion names its file and line. Its templates' full names would take 14 kB more.
target_compile_definitions(${COMPONENT_LIB} PRIVATE __ASSERT_FUNC=__func__)

set(left_out "")
file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/Kconfig" sections REGEX "config ESPBENCH_SECTION_")
list(TRANSFORM sections REPLACE ".*ESPBENCH_SECTION_" "")
foreach(section IN LISTS sections)
    if(NOT CONFIG_ESPBENCH_SECTION_${section})
        string(TOLOWER ${section} lower)
        list(APPEND left_out ${lower})
    endif()
endforeach()
list(JOIN left_out "," left_out)
target_compile_definitions(${COMPONENT_LIB} PRIVATE ESPBENCH_LEFT_OUT="${left_out}")
if(NOT CONFIG_ESPBENCH_ETHERNET AND NOT CONFIG_ETH_USE_OPENETH)
    target_compile_definitions(${COMPONENT_LIB} PRIVATE ESPBENCH_WITHOUT_ETHERNET)
endif()

include("${device}/../cmake/profiles.cmake")
espbench_name_profile(profile)
set_property(SOURCE "${device}/ports/esp-idf/target.cpp"
             PROPERTY COMPILE_DEFINITIONS ESPBENCH_PROFILE="${profile}")

# These targets take ESP-IDF's compiler options from this folder.
include("${device}/../cmake/file-systems.cmake")
if(EXISTS "${ESPBENCH_MICROPYTHON_SOURCE}/lib/littlefs/lfs2.c")
    espbench_add_littlefs(espbench_littlefs)
    target_link_libraries(espbench_littlefs PRIVATE ${COMPONENT_LIB})
    target_link_libraries(${COMPONENT_LIB} PRIVATE espbench_littlefs)
endif()
foreach(library IN LISTS espbench_known_libraries)
    string(TOUPPER ${library} upper)
    if(CONFIG_ESPBENCH_${upper})
        espbench_add_provider(espbench_${library} ${library} ${profile})
        target_compile_options(espbench_${library} PRIVATE -O2)
        target_link_libraries(espbench_${library} PRIVATE ${COMPONENT_LIB})
        target_link_libraries(${COMPONENT_LIB} PRIVATE espbench_${library})
    endif()
endforeach()

include("${device}/../cmake/codecs.cmake")
# Only a program with the built-in cases links it, so the libraries add nothing to any other.
add_library(espbench_codec_roots INTERFACE)
set(left_out "")
foreach(codec IN LISTS espbench_default_codecs espbench_known_codecs)
    string(MAKE_C_IDENTIFIER ${codec} upper)
    string(TOUPPER ${upper} upper)
    if(CONFIG_ESPBENCH_${upper})
        espbench_add_codec(espbench_${codec} espbench_codec_roots ${codec})
    endif()
    if(TARGET espbench_${codec})
        target_compile_options(espbench_${codec}_adapters PRIVATE -O2)
        target_link_libraries(${COMPONENT_LIB} PRIVATE espbench_${codec})
    else()
        string(APPEND left_out "${codec},")
    endif()
endforeach()
file(GLOB codec_cases "${device}/suites/codecs/*.cpp")
set_property(SOURCE ${codec_cases} PROPERTY COMPILE_DEFINITIONS ESPBENCH_CODECS_LEFT_OUT="${left_out}")
if(CONFIG_ESPBENCH_SECTION_CODEC)
    target_link_libraries(espbench_codec_roots INTERFACE -Wl,--undefined=espbench_rom_deflate)
endif()
