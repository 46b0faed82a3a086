# The device program outside ESP-IDF. firmware/components/espbench builds the same folders in it.
include(../cmake/file-systems.cmake)
include(../cmake/profiles.cmake)
set(device "${CMAKE_CURRENT_SOURCE_DIR}")
# For the heap meter, ports/gnu/wrapped_heap.cpp.
set(espbench_wrap_heap LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)

# `level` is the compiler's options for optimisation.
function(espbench_device_options name level)
    target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}/device")
    target_compile_options(${name} PRIVATE ${level} -fno-exceptions)
    # UBSan's check of virtual calls needs type information.
    if(NOT ESPBENCH_SANITIZE)
        target_compile_options(${name} PRIVATE -fno-rtti)
    endif()
    espbench_precompile_device_headers(${name})
    target_link_libraries(${name} PRIVATE espbench_warnings)
endfunction()

function(espbench_device_library name level)
    add_library(${name} STATIC ${ARGN})
    espbench_device_options(${name} "${level}")
endfunction()

file(GLOB core_sources CONFIGURE_DEPENDS core/*.cpp)
espbench_default_adapter(3 crypto_sources)
file(GLOB_RECURSE protocol_sources CONFIGURE_DEPENDS protocols/*.cpp)
file(GLOB_RECURSE harness_sources CONFIGURE_DEPENDS suites/*.cpp console/*.cpp)
file(GLOB storage_sources CONFIGURE_DEPENDS storage/*.cpp storage/fatfs/*.cpp storage/littlefs/*.cpp)
list(APPEND harness_sources ${storage_sources})
# Of those, what a user's own cases need: the console with all that it calls, and the way to the lab.
set(basic_files "console/.*" "suites/lab/.*" suites/crypto/answers "suites/eap/(credentials|verdicts)"
                "suites/wifi/(pem|profile|station|words)")
list(JOIN basic_files | basic_files)
set(basic_sources ${harness_sources})
list(FILTER basic_sources INCLUDE REGEX "/device/(${basic_files})\\.cpp$")

# The tool links this too, for what both ends share. It takes nothing that needs a port.
espbench_device_library(espbench_core ${ESPBENCH_OPTIMIZATION} ${core_sources})

if(CMAKE_SYSTEM_NAME STREQUAL "Generic")
    add_subdirectory(ports/rv32)
endif()
# On Windows and macOS there is only the tool.
if(NOT LINUX)
    return()
endif()

espbench_mbedtls_settings(stock_settings)
file(CONFIGURE OUTPUT stock/stock_settings.h CONTENT "${stock_settings}")
espbench_add_mbedtls(espbench_mbedtls stock_settings.h ${ESPBENCH_OPTIMIZATION})
target_include_directories(espbench_mbedtls PUBLIC "${CMAKE_CURRENT_BINARY_DIR}/stock")
# The tests are not for finding what is undefined in another's library.
set(unchecked $<$<BOOL:${ESPBENCH_SANITIZE}>:-fno-sanitize=undefined>)
espbench_add_file_systems(espbench_file_systems ${ESPBENCH_OPTIMIZATION} ${unchecked})
# Objects, so that the providers which are programs, and a user's own programs, share them.
list(REMOVE_ITEM harness_sources ${basic_sources})
add_library(espbench_basics OBJECT ${protocol_sources} ${basic_sources})
add_library(espbench_harness OBJECT ${harness_sources})
add_library(espbench_mbedtls_adapter OBJECT ${crypto_sources})
foreach(objects espbench_basics espbench_harness espbench_mbedtls_adapter)
    espbench_device_options(${objects} ${ESPBENCH_OPTIMIZATION})
endforeach()
target_link_libraries(espbench_harness PRIVATE espbench_file_systems)
target_link_libraries(espbench_mbedtls_adapter PRIVATE espbench_mbedtls)
set(shared_objects $<TARGET_OBJECTS:espbench_mbedtls_adapter> $<TARGET_OBJECTS:espbench_basics>)

espbench_device_library(espbench_program ${ESPBENCH_OPTIMIZATION}
                        "${espbench_provider_list}" ${shared_objects} $<TARGET_OBJECTS:espbench_harness>)
target_link_libraries(espbench_program PUBLIC espbench_core espbench_mbedtls PRIVATE espbench_file_systems)
add_library(espbench_basic_program STATIC ${shared_objects})
target_link_libraries(espbench_basic_program PUBLIC espbench_core espbench_mbedtls)

# For the compiler's warnings on our own code, without building the optional libraries.
add_custom_target(espbench_adapters)
add_library(espbench_chosen_providers INTERFACE)
foreach(library IN LISTS espbench_libraries)
    espbench_add_provider(espbench_${library} ${library} stock ${ESPBENCH_OPTIMIZATION} ${unchecked})
    espbench_device_options(espbench_${library} ${ESPBENCH_OPTIMIZATION})
    target_link_libraries(espbench_program PUBLIC espbench_${library})
    add_dependencies(espbench_adapters espbench_${library})
    if(EXISTS "${espbench_crypto}/${library}")
        target_link_libraries(espbench_chosen_providers INTERFACE espbench_${library})
    endif()
endforeach()

# Only a program with the built-in cases links it.
espbench_add_codecs(espbench_codecs "${espbench_default_codecs};${espbench_codecs}" ${ESPBENCH_OPTIMIZATION}
                    ${ESPBENCH_OPTIMIZATION} ${unchecked})
foreach(codec IN LISTS espbench_codecs)
    add_dependencies(espbench_adapters espbench_codecs_${codec}_adapters)
endforeach()

add_subdirectory(ports/linux)
foreach(program IN LISTS espbench_programs)
    include(crypto/${program}/provider.cmake)
endforeach()
