# The crypto libraries and their adapters, for every target. device/crypto/providers.txt names the
# optional ones, and says what the folder of each holds.
include("${CMAKE_CURRENT_LIST_DIR}/deps.cmake")
get_filename_component(espbench_crypto "${CMAKE_CURRENT_LIST_DIR}/../device/crypto" ABSOLUTE)

# The source of crypto::providers(). A program that compiles it has the providers that it links.
set(espbench_provider_list "${CMAKE_CURRENT_BINARY_DIR}/providers.cpp")

# Sets `espbench_known_libraries` and `espbench_known_programs`, and writes that source.
function(espbench_read_manifest)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${espbench_crypto}/providers.txt")
    file(STRINGS "${espbench_crypto}/providers.txt" rows REGEX "^[a-z]")
    foreach(variable libraries programs provider_includes provider_instances)
        set(${variable} "")
    endforeach()
    foreach(row IN LISTS rows)
        string(REGEX MATCHALL "[^ ]+" words "${row}")
        list(POP_FRONT words name class)
        if(class STREQUAL "program")
            list(APPEND programs ${name})
            continue()
        endif()
        list(APPEND libraries ${name})
        string(TOUPPER ${name} upper)
        set(source "${espbench_crypto}/${name}")
        if(EXISTS "${source}/source.sh")
            espbench_locate(${name} source)
        endif()
        set(ESPBENCH_${upper}_SOURCE "${source}" CACHE PATH "The source of ${name}")
        string(APPEND provider_includes "#include \"crypto/${name}/provider.hpp\"\n")
        string(APPEND provider_instances
               "#if defined(ESPBENCH_WITH_${upper})\n        the<${class}>(),\n#endif\n")
    endforeach()
    configure_file("${espbench_crypto}/providers.cpp.in" "${espbench_provider_list}" @ONLY)
    set(espbench_known_libraries ${libraries} PARENT_SCOPE)
    set(espbench_known_programs ${programs} PARENT_SCOPE)
endfunction()
espbench_read_manifest()

# Sets `espbench_libraries` and `espbench_programs` to those that a user's choice names.
function(espbench_choose_providers choice)
    set(known ${espbench_known_libraries} ${espbench_known_programs})
    string(REGEX REPLACE "[ ,]+" ";" chosen "${choice}")
    list(TRANSFORM chosen REPLACE "^all$" "${known}")
    set(chosen ${chosen})
    set(unknown ${chosen})
    list(REMOVE_ITEM unknown ${known} mbedtls none)
    if(unknown)
        list(JOIN known ", " known)
        message(FATAL_ERROR "No provider is called '${unknown}'. Try all, none, or any of: ${known}")
    endif()
    foreach(kind libraries programs)
        set(wanted "")
        foreach(name IN LISTS espbench_known_${kind})
            if(name IN_LIST chosen)
                list(APPEND wanted ${name})
            endif()
        endforeach()
        set(espbench_${kind} "${wanted}" PARENT_SCOPE)
    endforeach()
endfunction()

# The adapter of Mbed TLS 3 or 4, and what no library supplies.
function(espbench_default_adapter mbedtls_major result)
    set(crypto "${espbench_crypto}")
    set(interface psa)
    if(mbedtls_major LESS 4)
        set(interface classic)
    endif()
    file(GLOB sources CONFIGURE_DEPENDS
         "${crypto}/legacy/*.cpp" "${crypto}/mbedtls/*.cpp" "${crypto}/mbedtls/${interface}/*.cpp")
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Defines `adapter`, that of the optional library `name`, and ADAPTER_library. Further arguments are
# the library's compiler options. The provider's provider.cmake defines the target `library` from
# the folder `source`, with `options`. It may also read `profile` and add to `adapter`.
function(espbench_add_provider adapter name profile)
    string(TOUPPER ${name} upper)
    set(source "${ESPBENCH_${upper}_SOURCE}")
    file(GLOB content "${source}/*")
    if(NOT content)
        message(FATAL_ERROR "There is no source of ${name} in ${source}. Run "
                            "'scripts/get-source.sh ${name}', or set ESPBENCH_${upper}_SOURCE.")
    endif()
    file(GLOB sources CONFIGURE_DEPENDS "${espbench_crypto}/${name}/*.cpp")
    add_library(${adapter} STATIC ${sources})
    get_filename_component(device "${espbench_crypto}" DIRECTORY)
    target_include_directories(${adapter} PRIVATE "${device}")
    target_compile_definitions(${adapter} INTERFACE ESPBENCH_WITH_${upper})

    set(library ${adapter}_library)
    set(options ${ARGN} -w)
    include("${espbench_crypto}/${name}/provider.cmake")
    target_link_libraries(${adapter} PRIVATE ${library})
    # The library calls back, for its entropy.
    target_link_libraries(${library} INTERFACE $<LINK_ONLY:${adapter}>)
    set_target_properties(${adapter} ${library} PROPERTIES EXCLUDE_FROM_ALL ON)
endfunction()
