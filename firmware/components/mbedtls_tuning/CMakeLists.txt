# The header reaches every component through project_include.cmake.
include("${CMAKE_CURRENT_LIST_DIR}/replacements.cmake")
foreach(option EVEREST P256M GCM_LARGE_TABLE RISCV_MULTIPLY RISCV_INVERSION)
    if(CONFIG_MBEDTLS_TUNING_${option} AND IDF_VERSION_MAJOR GREATER_EQUAL 6)
        message(FATAL_ERROR "CONFIG_MBEDTLS_TUNING_${option} needs the Mbed TLS 3.6 of ESP-IDF 5.")
    endif()
endforeach()
idf_component_register(SRCS ${tuning_sources} REQUIRES mbedtls)
target_link_libraries(${COMPONENT_LIB} INTERFACE ${tuning_link_options})
