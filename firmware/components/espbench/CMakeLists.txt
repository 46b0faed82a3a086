get_filename_component(device "${CMAKE_CURRENT_LIST_DIR}/../../../device" ABSOLUTE)

# ESP-IDF first runs this file as a script, where a glob cannot be watched.
if(NOT CMAKE_BUILD_EARLY_EXPANSION)
    file(GLOB_RECURSE harness CONFIGURE_DEPENDS
         "${device}/core/*.cpp" "${device}/crypto/*.cpp" "${device}/suites/*.cpp"
         "${device}/ports/esp-idf/*.cpp" "${device}/ports/posix/*.cpp")
    file(GLOB_RECURSE others CONFIGURE_DEPENDS "${device}/protocols/*.cpp" "${device}/console/*.cpp")
endif()

idf_component_register(
    SRCS ${harness} ${others}
    INCLUDE_DIRS "${device}"
    REQUIRES mbedtls
    PRIV_REQUIRES bootloader_support esp_app_format esp_driver_uart esp_driver_usb_serial_jtag
                  esp_eth esp_event esp_http_client esp_netif esp_psram esp_timer esp-tls lwip
                  nvs_flash
                  esp_wifi wpa_supplicant)

# At -Og the harness and the adapters would add their own cost to every short operation. The code
# under test, which is the libraries and the protocols, keeps the project's optimisation level.
set_source_files_properties(${harness} PROPERTIES COMPILE_OPTIONS -O2)
