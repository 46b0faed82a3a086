# The crypto libraries and their adapters, for every target.
include("${CMAKE_CURRENT_LIST_DIR}/deps.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/libsodium.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/wolfssl.cmake")

espbench_locate(wolfssl wolfssl_source)
espbench_locate(libsodium libsodium_source)
set(ESPBENCH_WOLFSSL_SOURCE "${wolfssl_source}" CACHE PATH "The source of wolfSSL 5.9")
set(ESPBENCH_LIBSODIUM_SOURCE "${libsodium_source}" CACHE PATH "The source of libsodium 1.0.22")

# Sets `espbench_libraries`, those that join Mbed TLS in one program, and `espbench_wants_mbedtls4`.
function(espbench_choose_providers choice)
    set(known wolfssl libsodium mbedtls4)
    string(REGEX REPLACE "[ ,]+" ";" chosen "${choice}")
    list(TRANSFORM chosen REPLACE "^all$" "${known}")
    set(chosen ${chosen})
    set(unknown ${chosen})
    list(REMOVE_ITEM unknown ${known} mbedtls none)
    if(unknown)
        list(JOIN known ", " known)
        message(FATAL_ERROR "No provider is called '${unknown}'. Try all, none, or any of: ${known}")
    endif()
    set(espbench_libraries "")
    foreach(library wolfssl libsodium)
        if(library IN_LIST chosen)
            list(APPEND espbench_libraries ${library})
        endif()
    endforeach()
    set(espbench_libraries ${espbench_libraries} PARENT_SCOPE)
    list(FILTER chosen INCLUDE REGEX "^mbedtls4$")
    set(espbench_wants_mbedtls4 ${chosen} PARENT_SCOPE)
endfunction()

# The adapter of Mbed TLS 3 or 4, and what no library supplies. Not providers.cpp, which differs
# with the optional libraries.
function(espbench_default_adapter mbedtls_major result)
    get_filename_component(crypto "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../device/crypto" ABSOLUTE)
    set(interface psa)
    if(mbedtls_major LESS 4)
        set(interface classic)
    endif()
    file(GLOB sources CONFIGURE_DEPENDS
         "${crypto}/legacy/*.cpp" "${crypto}/mbedtls/*.cpp" "${crypto}/mbedtls/${interface}/*.cpp")
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Defines `name`, the adapter of an optional library, and NAME_library. Whatever links it, and
# compiles providers.cpp, has that provider. Further arguments are the library's compiler options.
function(espbench_add_provider name library profile)
    string(TOUPPER ${library} upper)
    set(source "${ESPBENCH_${upper}_SOURCE}")
    if(NOT EXISTS "${source}/configure.ac")
        message(FATAL_ERROR "There is no source of ${library} in ${source}. Run "
                            "'scripts/get-source.sh ${library}', or set ESPBENCH_${upper}_SOURCE.")
    endif()
    cmake_language(CALL espbench_add_${library} ${name}_library "${source}" ${profile} ${ARGN} -w)

    get_filename_component(device "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../device" ABSOLUTE)
    file(GLOB sources CONFIGURE_DEPENDS "${device}/crypto/${library}/*.cpp")
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PRIVATE "${device}")
    target_compile_definitions(${name} INTERFACE ESPBENCH_WITH_${upper})
    target_link_libraries(${name} PRIVATE ${name}_library)
    # The library calls back, for its entropy.
    target_link_libraries(${name}_library INTERFACE $<LINK_ONLY:${name}>)
    set_target_properties(${name} ${name}_library PROPERTIES EXCLUDE_FROM_ALL ON)
endfunction()
