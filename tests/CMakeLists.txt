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
target_precompile_headers(espbench_test_support PRIVATE ${espbench_test_headers})

# For `make test-slow`, as GoogleTest's filters: long sweeps, and what builds a program of its own.
set(slow_tests
    Check.AnRsa4096* Check.Prices* CheckAgainst* CheckAdvice.* Lab.ServesTheWholeSection* MbedTls4.* Model.Its* NewProvider.*
    OwnProject.IsBuilt* Providers/ShortOfMemory.* Rv32.CountsEveryInstruction* Rv32Providers.* Tls.AThousandHandshakes*
    Tune.Finds* Tune.Ranks* WolfSsl.Serves*)
list(JOIN slow_tests : slow_tests)

# A program from all the sources under a folder.
function(espbench_tests folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${folder}-tests ${sources})
    espbench_compile_by_folder(${folder}-tests)
    target_precompile_headers(${folder}-tests REUSE_FROM espbench_test_support)
    target_link_libraries(${folder}-tests PRIVATE espbench_test_support ${ARGN})
    # The seed makes each property test repeat.
    set(discovery DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
    gtest_discover_tests(${folder}-tests TEST_FILTER "-${slow_tests}" ${discovery})
    gtest_discover_tests(${folder}-tests TEST_FILTER "${slow_tests}" ${discovery} LABELS slow)
endfunction()

if(NOT "${espbench_libraries};${espbench_codecs}" STREQUAL "${espbench_known_libraries};${espbench_known_codecs}")
    message(FATAL_ERROR "The libraries check one another in the tests: set ESPBENCH_PROVIDERS=all.")
endif()

espbench_tests(harness)                                      # core, on a scripted port
espbench_tests(device espbench_linux_port espbench_program espbench_codecs)  # the rest of the device
espbench_tests(tool)                                         # the tool's parts
espbench_tests(system)                                       # the real programs, and real peers
# OpenSSL 3 keeps single DES and MD4 behind its deprecated interface.
target_compile_options(device-tests PRIVATE -Wno-deprecated-declarations)
target_sources(tool-tests PRIVATE ${espbench_emulator_core_sources})
add_dependencies(system-tests espbench espbench-device espbench-rv32 ailing latecomer modbus
                 tied trimmed twins wayward)
target_sources(system-tests PRIVATE ../examples/modbus/modbus.cpp)
add_subdirectory(reference EXCLUDE_FROM_ALL)
add_subdirectory(stand_in EXCLUDE_FROM_ALL)
add_dependencies(system-tests stand-in)

include(tuning/component.cmake)
espbench_tests(tuning tuning_hooks espbench_linux_port espbench_program)

# The Linux port again, with a heap beneath its probe that refuses allocations on demand.
espbench_tests(memory espbench_program espbench_codecs)
set(heap_probe ../device/ports/gnu/wrapped_heap.cpp)
target_sources(memory-tests PRIVATE ${heap_probe}
               $<FILTER:$<TARGET_OBJECTS:espbench_linux_port>,EXCLUDE,wrapped_heap>)
target_link_options(memory-tests PRIVATE $<TARGET_PROPERTY:espbench_linux_port,INTERFACE_LINK_OPTIONS>)
foreach(name malloc calloc realloc free)
    set_property(SOURCE ${heap_probe} APPEND PROPERTY COMPILE_DEFINITIONS __real_${name}=failing_${name})
endforeach()

# Of what `make deb windows` has built, so not for CTest: `make test-shipping` runs it.
add_executable(shipping-tests EXCLUDE_FROM_ALL shipping/install_test.cpp shipping/windows_test.cpp)
espbench_compile_by_folder(shipping-tests)
target_precompile_headers(shipping-tests REUSE_FROM espbench_test_support)
target_link_libraries(shipping-tests PRIVATE espbench_test_support)
add_dependencies(shipping-tests espbench-device stand-in)

espbench_add_cases(ailing programs/ailing.cpp)
foreach(program IN LISTS espbench_programs)
    if(TARGET espbench-device-${program})
        add_dependencies(system-tests espbench-device-${program})
    endif()
endforeach()

espbench_add_cases(tied programs/tied.cpp)
espbench_add_cases(twins programs/twins.cpp)
espbench_add_cases(wayward programs/wayward.cpp)

espbench_add_cases(latecomer ../device/all_cases.cpp programs/latecomer.cpp)
target_link_libraries(latecomer PRIVATE espbench_program)
target_link_options(latecomer PRIVATE
    LINKER:--wrap=_ZN8espbench4port12join_networkEv,--wrap=_ZN8espbench4port9free_heapEv)

# As a firmware in whose menuconfig two sections are switched off.
espbench_add_cases(trimmed ../device/all_cases.cpp ../device/suites/suites.cpp
                   ../device/console/snmp_command.cpp)
target_link_libraries(trimmed PRIVATE espbench_program)
target_compile_definitions(trimmed PRIVATE ESPBENCH_LEFT_OUT="snmp,eap")

add_library(loopback-only MODULE preload/loopback_only.cpp)
add_library(lossy-dtls MODULE preload/lossy_dtls.cpp)
add_library(modem-lines MODULE preload/modem_lines.cpp)
set_target_properties(loopback-only lossy-dtls modem-lines PROPERTIES PREFIX "" COMPILE_OPTIONS "" LINK_OPTIONS ""
                      LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
add_dependencies(system-tests loopback-only lossy-dtls modem-lines)

add_executable(known-answers oracle/known_answers.cpp ../device/suites/crypto/measurement_keys.cpp)
target_sources(known-answers PRIVATE oracle/recipe_answers.cpp oracle/snmp_answers.cpp
                                     ../tool/lab/snmp_codec.cpp)
target_include_directories(known-answers PRIVATE . ../tool)
target_link_libraries(known-answers PRIVATE espbench_core espbench_warnings fmt::fmt OpenSSL::Crypto)
add_dependencies(system-tests known-answers)

add_executable(post-quantum-answers oracle/post_quantum_answers.cpp)
target_include_directories(post-quantum-answers PRIVATE .)
target_link_libraries(post-quantum-answers PRIVATE espbench_core espbench_warnings fmt::fmt OpenSSL::Crypto)
