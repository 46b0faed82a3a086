if(NOT CMAKE_BUILD_EARLY_EXPANSION)
    # The hooks depend on what ESP-IDF and Mbed TLS keep private.
    if(NOT "${IDF_VERSION_MAJOR}.${IDF_VERSION_MINOR}" MATCHES "^(5\\.4|5\\.5|6\\.0)$")
        message(FATAL_ERROR "mbedtls_tuning knows ESP-IDF 5.4, 5.5 and 6.0, and this is "
                            "${IDF_VERSION_MAJOR}.${IDF_VERSION_MINOR}. Update it, or remove it.")
    endif()
    include("${CMAKE_CURRENT_LIST_DIR}/hooks.cmake")
    mbedtls_tuning_choose()
endif()

if(NOT tuning_sources)
    idf_component_register(INCLUDE_DIRS include REQUIRES mbedtls)
    return()
endif()
idf_component_register(SRCS ${tuning_sources} INCLUDE_DIRS include REQUIRES mbedtls WHOLE_ARCHIVE)
mbedtls_tuning_optimise(${COMPONENT_LIB})

if(IDF_VERSION_MAJOR LESS 6)
    set(libraries mbedcrypto)
else()
    set(libraries builtin tfpsacrypto)
endif()
mbedtls_tuning_make_room("${CMAKE_CURRENT_BINARY_DIR}/stubs" "${tuning_hooks}" ${libraries})

if(NOT CONFIG_MBEDTLS_TUNING_X25519)
    return()
endif()
idf_build_get_property(libsodium BUILD_COMPONENTS)
list(FILTER libsodium INCLUDE REGEX "^(espressif__)?libsodium$")
if(libsodium)
    list(GET libsodium 0 libsodium)
    idf_component_get_property(libsodium ${libsodium} COMPONENT_LIB)
    # The component manager defines it first. Waiting for it takes CMake 3.19, and ESP-IDF 5 only
    # asks for 3.16.
    if(TARGET ${libsodium})
        mbedtls_tuning_optimise_libsodium(${libsodium})
    else()
        cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
                                  CALL mbedtls_tuning_optimise_libsodium ${libsodium})")
    endif()
elseif(EXISTS "${MBEDTLS_TUNING_LIBSODIUM}/src/libsodium")
    set(libsodium mbedtls_tuning_libsodium)
    mbedtls_tuning_add_libsodium(${libsodium} "${MBEDTLS_TUNING_LIBSODIUM}")
else()
    message(FATAL_ERROR "CONFIG_MBEDTLS_TUNING_X25519 needs libsodium. Let the component manager "
        "fetch espressif/libsodium, or set MBEDTLS_TUNING_LIBSODIUM to the folder of its source, "
        "or turn the option off.")
endif()
target_link_libraries(${COMPONENT_LIB} PRIVATE ${libsodium})
