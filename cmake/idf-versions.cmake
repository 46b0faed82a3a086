# The versions of ESP-IDF that espbench supports, and how their options differ. Including this file
# refuses any other version.
include("$ENV{IDF_PATH}/tools/cmake/version.cmake")
set(espbench_idf "${IDF_VERSION_MAJOR}.${IDF_VERSION_MINOR}.${IDF_VERSION_PATCH}")
if(NOT espbench_idf MATCHES "^(5\\.4|5\\.5|6\\.0)\\.")
    message(FATAL_ERROR "espbench needs ESP-IDF 5.4, 5.5 or 6.0, and this is ${espbench_idf}.")
endif()

# Options of espbench's fragments that this version does not have.
set(espbench_absent_options "")
if(espbench_idf VERSION_LESS 5.4.3 OR espbench_idf VERSION_EQUAL 5.5.0)
    list(APPEND espbench_absent_options MBEDTLS_SSL_KEYING_MATERIAL_EXPORT)
elseif(espbench_idf VERSION_GREATER_EQUAL 6.0)
    # Mbed TLS 4 always has HKDF, has Poly1305 with ChaCha20-Poly1305, and lacks the small curves.
    list(APPEND espbench_absent_options MBEDTLS_HKDF_C MBEDTLS_POLY1305_C
         MBEDTLS_ECP_DP_SECP192K1_ENABLED MBEDTLS_ECP_DP_SECP192R1_ENABLED
         MBEDTLS_ECP_DP_SECP224K1_ENABLED MBEDTLS_ECP_DP_SECP224R1_ENABLED)
endif()

# From 6.0 on, the C library is Picolibc unless a fragment says otherwise.
function(espbench_uses_newlib fragments result)
    set(choices "")
    foreach(fragment IN LISTS fragments)
        get_filename_component(fragment "${fragment}" ABSOLUTE)
        if(EXISTS "${fragment}")
            file(STRINGS "${fragment}" lines REGEX "^CONFIG_LIBC_NEWLIB=y")
            list(APPEND choices ${lines})
        endif()
    endforeach()
    if(choices OR espbench_idf VERSION_LESS 6.0)
        set(${result} TRUE PARENT_SCOPE)
    else()
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()

# Fragments are written for ESP-IDF 5.5. In the list that `variable` names, each that this version
# would warn about is replaced by a copy that suits it.
function(espbench_adapt_fragments variable)
    set(unwanted ${espbench_absent_options})
    espbench_uses_newlib("${${variable}}" uses_newlib)
    if(NOT uses_newlib)
        list(APPEND unwanted LIBC_NEWLIB_NANO_FORMAT)
    endif()
    set(adapted "")
    foreach(fragment IN LISTS ${variable})
        get_filename_component(fragment "${fragment}" ABSOLUTE)
        set(written "")
        if(EXISTS "${fragment}")  # Otherwise ESP-IDF says so.
            file(READ "${fragment}" written)
        endif()
        set(text "${written}")
        foreach(option IN LISTS unwanted)
            string(REGEX REPLACE "(# )?CONFIG_${option}[= ][^\n]*" "" text "${text}")
        endforeach()
        if(espbench_idf VERSION_LESS 5.5)
            string(REPLACE CONFIG_LIBC_NEWLIB_NANO_FORMAT CONFIG_NEWLIB_NANO_FORMAT text "${text}")
        endif()
        if(NOT "${text}" STREQUAL "${written}")
            list(LENGTH adapted number)
            get_filename_component(name "${fragment}" NAME)
            set(copy "${CMAKE_BINARY_DIR}/fragments/${number}-${name}")
            file(REMOVE "${copy}.${IDF_TARGET}")
            file(WRITE "${copy}" "${text}")
            # ESP-IDF looks beside each fragment for one that is named after the chip.
            if(EXISTS "${fragment}.${IDF_TARGET}")
                configure_file("${fragment}.${IDF_TARGET}" "${copy}.${IDF_TARGET}" COPYONLY)
            endif()
            set(fragment "${copy}")
        endif()
        list(APPEND adapted "${fragment}")
    endforeach()
    set(${variable} "${adapted}" PARENT_SCOPE)
endfunction()
