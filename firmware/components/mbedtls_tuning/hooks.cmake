# Puts the hooks in the place of functions of Mbed TLS, whose files stay as they are.
#
# The linker's --wrap would miss calls from within a function's own file, and ESP-IDF wraps some of
# these functions itself. So each such file is compiled through a stub that makes the function weak,
# and gives it a second name. The compiler refuses the stub if the file lacks the function.
set_property(GLOBAL PROPERTY mbedtls_tuning_folder "${CMAKE_CURRENT_LIST_DIR}")

# From the CONFIG_ variables in scope, sets `tuning_sources`, which must be linked whole, and
# `tuning_hooks`, in which each is FILE:FUNCTION.
function(mbedtls_tuning_choose)
    set(sources "")
    set(hooks "")
    foreach(curve p256 p384)
        string(TOUPPER ${curve} upper)
        if(CONFIG_MBEDTLS_TUNING_${upper}_VERIFY)
            list(APPEND sources hooks/ecdsa arithmetic/${curve} arithmetic/words)
            list(APPEND hooks ecdsa.c:ecdsa_verify_restartable)
        endif()
    endforeach()
    if(CONFIG_MBEDTLS_TUNING_RSA_VERIFY)
        list(APPEND sources hooks/rsa arithmetic/rsa arithmetic/words)
        list(APPEND hooks rsa.c:rsa_public rsa.c:rsa_rsassa_pkcs1_v15_verify
                          rsa.c:rsa_rsassa_pss_verify_ext)
    endif()
    if(CONFIG_MBEDTLS_TUNING_X25519)
        list(APPEND sources hooks/x25519)
        list(APPEND hooks ecp.c:ecp_mul_restartable)
    endif()
    if(CONFIG_MBEDTLS_TUNING_SMALL_PRODUCTS AND CONFIG_MBEDTLS_HARDWARE_MPI)
        list(APPEND sources hooks/small_products)
        list(APPEND hooks esp_bignum.c:mpi_mul_mpi)
    endif()
    get_property(folder GLOBAL PROPERTY mbedtls_tuning_folder)
    list(REMOVE_DUPLICATES sources)
    list(REMOVE_DUPLICATES hooks)
    list(TRANSFORM sources REPLACE ".+" "${folder}/\\0.cpp")
    set(tuning_sources "${sources}" PARENT_SCOPE)
    set(tuning_hooks "${hooks}" PARENT_SCOPE)
endfunction()

# The code is fast whatever the project's level is. GCC's first scheduling would spill registers.
function(mbedtls_tuning_optimise target)
    target_compile_options(${target} PRIVATE -O2 $<$<CXX_COMPILER_ID:GNU>:-fno-schedule-insns>)
endfunction()

# At -Og, X25519 takes half as long again. The -fno-strict options are libsodium's own.
function(mbedtls_tuning_optimise_libsodium target)
    get_property(folder GLOBAL PROPERTY mbedtls_tuning_folder)
    mbedtls_tuning_optimise(${target})
    target_compile_options(${target} PRIVATE -fno-strict-aliasing -fno-strict-overflow
        "$<$<COMPILE_LANGUAGE:C>:-include${folder}/hooks/opaque_selection.h>")
endfunction()

# In the targets that follow `hooks`, replaces each hooked file by its stub, which goes in `folder`.
function(mbedtls_tuning_make_room folder hooks)
    set(unplaced ${hooks})
    foreach(target IN LISTS ARGN)
        get_target_property(sources ${target} SOURCES)
        get_target_property(base ${target} SOURCE_DIR)
        set(changed "")
        foreach(source IN LISTS sources)
            get_filename_component(name "${source}" NAME)
            set(stub "")
            foreach(hook IN LISTS hooks)
                if(hook MATCHES "^(.+):(.+)$" AND CMAKE_MATCH_1 STREQUAL name)
                    string(APPEND stub "#pragma weak mbedtls_${CMAKE_MATCH_2}\n"
                        "#pragma weak mbedtls_stock_${CMAKE_MATCH_2} = mbedtls_${CMAKE_MATCH_2}\n")
                    list(REMOVE_ITEM unplaced ${hook})
                endif()
            endforeach()
            if(stub)
                get_filename_component(original "${source}" ABSOLUTE BASE_DIR "${base}")
                set(source "${folder}/${name}")
                # A copy that has not changed keeps its date.
                file(WRITE "${source}.new" "${stub}#include \"${original}\"\n")
                configure_file("${source}.new" "${source}" COPYONLY)
            endif()
            list(APPEND changed "${source}")
        endforeach()
        set_property(TARGET ${target} PROPERTY SOURCES "${changed}")
    endforeach()
    if(unplaced)
        message(FATAL_ERROR "mbedtls_tuning does not know this Mbed TLS, which lacks ${unplaced}.")
    endif()
endfunction()

# Defines `target`: libsodium's X25519 alone, from the folder of an unpacked release.
function(mbedtls_tuning_add_libsodium target release)
    set(tree "${release}/src/libsodium")
    add_library(${target} STATIC "${tree}/crypto_core/ed25519/ref10/ed25519_ref10.c"
        "${tree}/crypto_scalarmult/curve25519/ref10/x25519_ref10.c"
        "${tree}/crypto_scalarmult/curve25519/scalarmult_curve25519.c" "${tree}/sodium/utils.c")
    target_include_directories(${target} PRIVATE "${tree}/include/sodium")
    # These stand in for its configure script.
    target_compile_definitions(${target} PRIVATE
        CONFIGURED=1 NATIVE_LITTLE_ENDIAN HAVE_C_VARARRAYS HAVE_INLINE_ASM HAVE_WEAK_SYMBOLS)
    target_compile_options(${target} PRIVATE -w)
    mbedtls_tuning_optimise_libsodium(${target})
endfunction()
