# Precompiled headers. clang-tidy parses without them, and so finds a missing include.
# CMake would mark them as the system's, which silences the warnings for our own among them.
set(CMAKE_PCH_PROLOGUE "")
set(espbench_standard_headers <algorithm> <array> <charconv> <cmath> <memory> <optional> <span>
                              <string_view> <utility>)
set(espbench_device_headers ${espbench_standard_headers} <core/bench.hpp> <crypto/provider.hpp>)
set(espbench_tool_headers ${espbench_standard_headers} <chrono> <filesystem> <fstream> <functional>
    <map> <ranges> <set> <sstream> <string> <thread> <vector> <fmt/format.h> <nlohmann/json.hpp>)
set(espbench_test_headers ${espbench_tool_headers} <gmock/gmock.h> <rapidcheck.h>)

# The targets of the device program that have the same options share one.
function(espbench_precompile_device_headers target)
    get_target_property(options ${target} COMPILE_OPTIONS)
    get_directory_property(everywhere COMPILE_OPTIONS)
    list(REMOVE_ITEM options ${everywhere})
    string(MD5 hash "${options}")
    string(SUBSTRING "espbench_headers_${hash}" 0 25 headers)
    if(NOT TARGET ${headers})
        set(empty "${PROJECT_BINARY_DIR}/empty.cpp")
        file(CONFIGURE OUTPUT "${empty}" CONTENT "")
        add_library(${headers} OBJECT EXCLUDE_FROM_ALL "${empty}")
        target_compile_options(${headers} PRIVATE ${options})
        target_include_directories(${headers} PRIVATE "${PROJECT_SOURCE_DIR}/device")
        target_link_libraries(${headers} PRIVATE espbench_warnings)  # -Wpedantic changes a macro.
        target_precompile_headers(${headers} PRIVATE ${espbench_device_headers})
    endif()
    target_precompile_headers(${target} REUSE_FROM ${headers})
endfunction()
