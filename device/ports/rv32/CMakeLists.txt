# An image for each profile, and for each fragment that the tool leaves in variants/. They share all
# that their settings do not change.
include(settings.cmake)

# As in the firmware, the harness and the adapters are built with -O2 whatever is measured.
file(GLOB port_sources CONFIGURE_DEPENDS *.cpp ../gnu/*.cpp)
list(FILTER port_sources EXCLUDE REGEX "/(main|target)\\.cpp$")
espbench_device_library(espbench_rv32_port -O2 ${port_sources})
set_source_files_properties(memory.cpp PROPERTIES COMPILE_OPTIONS -fno-tree-loop-distribute-patterns
                                                  SKIP_PRECOMPILE_HEADERS ON)
espbench_device_library(espbench_rv32_harness -O2 ${harness_sources})
# For a user's own cases. Shared objects would change the order of an image's code, so these files
# are in both libraries, with the same options, and ccache compiles them once.
espbench_device_library(espbench_rv32_basics -O2 ${basic_sources})
set_target_properties(espbench_rv32_basics PROPERTIES EXCLUDE_FROM_ALL ON)

foreach(level Og Os O2)
    espbench_device_library(espbench_protocols_${level} "${espbench_flags_${level}}"
                            ${protocol_sources})
    set_target_properties(espbench_protocols_${level} PROPERTIES EXCLUDE_FROM_ALL ON)
    espbench_add_file_systems(espbench_file_systems_${level} ${espbench_flags_${level}})
    espbench_add_codecs(espbench_codecs_${level} "${espbench_default_codecs}" -O2 ${espbench_flags_${level}})
endforeach()
# For the headers alone. An image links the libraries at its own level.
set(headers_of TARGET_PROPERTY:espbench_file_systems_O2,INTERFACE)
foreach(library espbench_rv32_harness espbench_rv32_basics)
    target_include_directories(${library} SYSTEM PRIVATE $<${headers_of}_INCLUDE_DIRECTORIES>)
    target_compile_definitions(${library} PRIVATE $<${headers_of}_COMPILE_DEFINITIONS>)
endforeach()

# Gives an interface library the options of `level`. Further arguments are libraries that call one another.
function(espbench_rv32_interface name level)
    target_compile_options(${name} INTERFACE
                           ${espbench_flags_${level}} $<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions -fno-rtti>)
    # The whole port, since it replaces functions of the C library and nothing calls its start-up.
    target_link_libraries(${name} INTERFACE -Wl,--whole-archive espbench_rv32_port -Wl,--no-whole-archive
        -Wl,--start-group ${ARGN} $<TARGET_FILE:espbench_core> -Wl,--end-group espbench_core)
    target_link_options(${name} INTERFACE --oslib=semihost --crt0=hosted
        "-T${CMAKE_CURRENT_SOURCE_DIR}/rv32.ld" LINKER:--no-warn-rwx-segments ${espbench_wrap_heap})
endfunction()

function(espbench_rv32_image name)
    add_executable(${name} EXCLUDE_FROM_ALL main.cpp ../../all_cases.cpp)
    target_link_libraries(${name} PRIVATE ${ARGN})
    set_target_properties(${name} PROPERTIES SUFFIX .elf
                          LINK_DEPENDS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/rv32.ld")
endfunction()

# Defines espbench_NAME and espbench_cases_NAME, to link a program with and without the built-in
# cases, and the images NAME.elf and NAME-client.elf. Sets `level`.
function(espbench_rv32_variant name fragment)
    espbench_apply_fragment("${fragment}" "${CMAKE_CURRENT_BINARY_DIR}/${name}")
    espbench_add_mbedtls(mbedtls_${name} settings.h ${espbench_flags_${level}})
    espbench_tune_mbedtls(mbedtls_${name} "${CMAKE_CURRENT_BINARY_DIR}/${name}")

    espbench_device_library(adapters_${name} -O2 ${crypto_sources} target.cpp)
    target_link_libraries(adapters_${name} PRIVATE mbedtls_${name})
    set_property(SOURCE target.cpp PROPERTY COMPILE_DEFINITIONS
        ESPBENCH_OPTIMIZATION="$<TARGET_PROPERTY:LEVEL>" ESPBENCH_PROFILE="$<TARGET_PROPERTY:PROFILE>")
    set_target_properties(adapters_${name} PROPERTIES LEVEL -${level} PROFILE ${profile})

    add_library(espbench_${name} INTERFACE)
    target_include_directories(espbench_${name} INTERFACE "${device}")
    target_sources(espbench_${name} INTERFACE "${espbench_provider_list}")
    set(libraries espbench_protocols_${level} adapters_${name} mbedtls_${name})
    espbench_rv32_interface(espbench_${name} ${level}
                            espbench_rv32_harness ${libraries} $<LINK_ONLY:espbench_file_systems_${level}>)
    espbench_rv32_image(${name} espbench_codecs_${level} espbench_${name})

    espbench_add_cases_interface(${name} rv32)
    espbench_rv32_interface(espbench_cases_${name} ${level} espbench_rv32_basics ${libraries})
    if(TARGET mbedtls_${name}_hooks)
        list(APPEND libraries mbedtls_${name}_hooks tuning_arithmetic tuning_libsodium)
    endif()
    espbench_offer_parts(${name} espbench_rv32_port espbench_rv32_basics espbench_core ${libraries})

    # Never run: its size is the flash and the static RAM that Mbed TLS takes in a TLS client.
    add_executable(${name}-client client_footprint.c)
    target_link_libraries(${name}-client PRIVATE mbedtls_${name})
    target_link_options(${name}-client PRIVATE -nolibc -nostartfiles -nostdlib
        LINKER:--unresolved-symbols=ignore-all,--entry=client_calls,--defsym=__flash_size=4M)

    set_target_properties(mbedtls_${name} adapters_${name} ${name}-client
                          PROPERTIES EXCLUDE_FROM_ALL ON)
    set_target_properties(${name}-client PROPERTIES SUFFIX .elf)
    return(PROPAGATE level)
endfunction()

# For the optional libraries whose source is there: LIBRARY_PROFILE, to link a program with. And an
# image for each choice of them that the tool leaves in choices/, such as stock-ONE-OTHER.elf.
function(espbench_rv32_providers profile level)
    foreach(library IN LISTS espbench_known_libraries)
        string(TOUPPER ${library} upper)
        if(EXISTS "${ESPBENCH_${upper}_SOURCE}")
            set(adapter ${library}_${profile})
            espbench_add_provider(${adapter} ${library} ${profile} ${espbench_flags_${level}})
            espbench_device_options(${adapter} -O2)
            target_link_libraries(${adapter} PRIVATE espbench_core)
        endif()
    endforeach()
    foreach(codec IN LISTS espbench_known_codecs)
        espbench_add_codec(${codec}_${profile} ${codec}_${profile} ${codec} ${espbench_flags_${level}})
        if(TARGET ${codec}_${profile})
            espbench_device_options(${codec}_${profile}_adapters -O2)
        endif()
    endforeach()
    file(GLOB choices CONFIGURE_DEPENDS "${PROJECT_BINARY_DIR}/choices/*")
    foreach(choice IN LISTS choices)
        cmake_path(GET choice FILENAME choice)
        string(REPLACE "-" "_${profile};" chosen "${choice}-")
        espbench_rv32_image(${profile}-${choice} espbench_codecs_${level} espbench_${profile} ${chosen})
    endforeach()
endfunction()

foreach(profile stock tuned)
    espbench_rv32_variant(${profile} "${espbench_fragments}/sdkconfig.${profile}")
    espbench_rv32_providers(${profile} ${level})
endforeach()
# A user's project wants none of espbench's own images.
if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()
set_target_properties(stock PROPERTIES EXCLUDE_FROM_ALL OFF)

file(GLOB fragments CONFIGURE_DEPENDS "${PROJECT_BINARY_DIR}/variants/*")
foreach(fragment IN LISTS fragments)
    cmake_path(GET fragment STEM name)
    espbench_rv32_variant(${name} "${fragment}")
endforeach()

include(trial/trial.cmake)
include(../../crypto/mbedtls4/rv32.cmake)
