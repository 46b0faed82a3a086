file(GLOB_RECURSE tool_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER tool_sources EXCLUDE REGEX "/cli/main\\.cpp$")

add_library(espbench_tool STATIC ${tool_sources})
target_include_directories(espbench_tool PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(espbench_tool SYSTEM PUBLIC "${ASIO_INCLUDE_DIR}")
target_link_libraries(espbench_tool
    PUBLIC espbench_core fmt::fmt nlohmann_json::nlohmann_json OpenSSL::SSL Threads::Threads
    PRIVATE PkgConfig::serialport espbench_warnings)
# The tool waits for others most of the time, and its libraries are slow to optimise.
target_compile_options(espbench_tool PRIVATE $<$<NOT:$<BOOL:${ESPBENCH_SANITIZE}>>:-O1>)

# GCC 12 mistakes the way in which Asio recycles coroutine frames for a mismatched delete.
target_compile_options(espbench_tool PRIVATE -Wno-mismatched-new-delete)

add_executable(espbench cli/main.cpp)
target_compile_definitions(espbench PRIVATE ESPBENCH_VERSION="${PROJECT_VERSION}")
target_link_libraries(espbench PRIVATE espbench_tool CLI11::CLI11 espbench_warnings)
