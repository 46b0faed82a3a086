file(GLOB_RECURSE tool_sources CONFIGURE_DEPENDS *.cpp)
file(GLOB grammar_sources CONFIGURE_DEPENDS cli/main.cpp cli/grammar/*.cpp)
list(REMOVE_ITEM tool_sources ${grammar_sources})
list(FILTER tool_sources EXCLUDE REGEX "/tool/(bridge/[^/]*|support/os_[a-z_]*\\.cpp)$")

# The core's inner loop, which a full run passes through 40,000 million times.
set(core_sources core flash_caches hart image jobs recorder tracer)
list(TRANSFORM core_sources REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/emulator/\\0.cpp")
list(REMOVE_ITEM tool_sources ${core_sources})
set(espbench_emulator_core_sources ${core_sources} PARENT_SCOPE)

add_library(espbench_tool STATIC ${tool_sources})
espbench_compile_by_folder(espbench_tool)
target_sources(espbench_tool PRIVATE ${core_sources})
# Sanitizers would make it 20 times slower, so tool-tests has a copy of its own that has them.
set(core_options -O2)
if(ESPBENCH_SANITIZE)
    list(APPEND core_options -fno-sanitize=all $<$<CXX_COMPILER_ID:Clang>:-Wno-unused-command-line-argument>
         $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize-coverage=inline-8bit-counters,pc-table,indirect-calls,trace-cmp>)
endif()
set_source_files_properties(${core_sources} PROPERTIES COMPILE_OPTIONS "${core_options}"
                                                       SKIP_PRECOMPILE_HEADERS ON)
target_sources(espbench_tool PRIVATE support/os_$<IF:$<BOOL:${WIN32}>,windows,posix>.cpp
               support/os_processor_$<IF:$<PLATFORM_ID:Linux>,linux,untied>.cpp)
target_include_directories(espbench_tool PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(espbench_tool SYSTEM PUBLIC "${ASIO_INCLUDE_DIR}")
target_link_libraries(espbench_tool
    PUBLIC espbench_core fmt::fmt nlohmann_json::nlohmann_json OpenSSL::SSL Threads::Threads
    PRIVATE serialport espbench_warnings)
# The tool waits for others most of the time, and its libraries are slow to optimise.
target_compile_options(espbench_tool PRIVATE $<$<NOT:$<BOOL:${ESPBENCH_SANITIZE}>>:-O1>)
target_precompile_headers(espbench_tool PRIVATE ${espbench_tool_headers})

# Asio 1.22 does not know that a recent Clang has coroutines.
target_compile_definitions(espbench_tool PUBLIC
    "$<$<CXX_COMPILER_ID:Clang>:ASIO_HAS_CO_AWAIT;ASIO_HAS_STD_COROUTINE>")
# GCC 12 mistakes the way in which Asio recycles coroutine frames for a mismatched delete.
target_compile_options(espbench_tool PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-mismatched-new-delete>)

include(report/assets.cmake)
include(results/data.cmake)
include(support/sources.cmake)

add_executable(espbench ${grammar_sources})
espbench_compile_by_folder(espbench)
target_compile_definitions(espbench PRIVATE ESPBENCH_VERSION="${PROJECT_VERSION}")
target_link_libraries(espbench PRIVATE espbench_tool CLI11::CLI11 espbench_warnings)

string(JOIN - rv32_libraries ${espbench_libraries} ${espbench_codecs})
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/embedded/rv32-libraries.txt" CONTENT "${rv32_libraries}")
espbench_embed(espbench_tool kRv32Libraries "${PROJECT_BINARY_DIR}/embedded/rv32-libraries.txt")
target_compile_definitions(espbench_tool PRIVATE
    ESPBENCH_HAS_LINUX_PORT=$<IF:$<TARGET_EXISTS:espbench_linux_port>,true,false>)

# The tool finds the checkout where an installed one finds its copy (support/installation.cpp).
if(NOT WIN32)
    file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share")
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/share/espbench" SYMBOLIC)
endif()

if(TARGET espbench_linux_port)
    add_executable(espbench-rv32 bridge/bridge.cpp bridge/main.cpp)
    target_link_libraries(espbench-rv32 PRIVATE espbench_linux_port espbench_tool espbench_warnings)
endif()

if(WIN32)
    include(windows.cmake)
elseif(APPLE)
    # Homebrew's fmt, unlike Debian 12's, has format() in the first of these and join() in the second.
    target_compile_options(espbench_tool PUBLIC "SHELL:-include fmt/format.h"
                                                "SHELL:-include fmt/ranges.h")
endif()
