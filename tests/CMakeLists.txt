find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(espbench_test_support STATIC ${support_sources})
target_include_directories(espbench_test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
set_property(SOURCE support/process.cpp PROPERTY COMPILE_DEFINITIONS
    ESPBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ESPBENCH_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_link_libraries(espbench_test_support
    PUBLIC espbench_tool espbench_warnings GTest::gmock_main rapidcheck)

# A program from all the sources under a folder.
function(espbench_tests folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${folder}-tests ${sources})
    target_link_libraries(${folder}-tests PRIVATE espbench_test_support ${ARGN})
    # The seed makes each property test repeat.
    gtest_discover_tests(${folder}-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                         PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

espbench_tests(harness)                                      # core, on a scripted port
espbench_tests(device espbench_linux_port espbench_program)  # the rest of the device program
espbench_tests(tool)                                         # the tool's parts
espbench_tests(system)                                       # the real programs, and real peers
add_dependencies(system-tests espbench espbench-device)

add_library(loopback-only MODULE preload/loopback_only.cpp)
set_target_properties(loopback-only PROPERTIES PREFIX "" COMPILE_OPTIONS "" LINK_OPTIONS ""
                      LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
add_dependencies(system-tests loopback-only)

add_executable(known-answers oracle/known_answers.cpp ../device/suites/crypto/measurement_keys.cpp)
target_sources(known-answers PRIVATE oracle/snmp_answers.cpp ../tool/lab/snmp_codec.cpp)
target_include_directories(known-answers PRIVATE ../tool)
target_link_libraries(known-answers PRIVATE espbench_core espbench_warnings fmt::fmt OpenSSL::Crypto)
add_dependencies(system-tests known-answers)
