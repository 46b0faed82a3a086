# The device program outside ESP-IDF. firmware/components/espbench builds the same folders in it.

function(espbench_device_library name)
    add_library(${name} STATIC ${ARGN})
    target_include_directories(${name} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
    target_compile_options(${name} PRIVATE ${ESPBENCH_OPTIMIZATION} -fno-exceptions)
    # UBSan's check of virtual calls needs type information.
    if(NOT ESPBENCH_SANITIZE)
        target_compile_options(${name} PRIVATE -fno-rtti)
    endif()
    target_link_libraries(${name} PRIVATE espbench_warnings)
endfunction()

# The tool links this too, for what both ends share. It takes nothing that needs a port.
file(GLOB core_sources CONFIGURE_DEPENDS core/*.cpp)
espbench_device_library(espbench_core ${core_sources})

file(GLOB_RECURSE program_sources CONFIGURE_DEPENDS
     crypto/*.cpp protocols/*.cpp suites/*.cpp console/*.cpp)
espbench_device_library(espbench_program ${program_sources})
target_link_libraries(espbench_program PUBLIC espbench_core espbench_mbedtls)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_subdirectory(ports/linux)
endif()
