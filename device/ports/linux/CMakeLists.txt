find_package(Threads REQUIRED)

file(GLOB port_sources CONFIGURE_DEPENDS *.cpp ../gnu/*.cpp ../posix/*.cpp)
list(FILTER port_sources EXCLUDE REGEX "/main\\.cpp$")

# Objects and not an archive, because the libraries that need a port come later in the link.
add_library(espbench_linux_port OBJECT ${port_sources})
espbench_device_options(espbench_linux_port ${ESPBENCH_OPTIMIZATION})
# Whatever the build, or a slower one would be taken for a slower PC.
set_property(SOURCE reference_load.cpp PROPERTY COMPILE_OPTIONS -O2 -fno-sanitize=all -falign-loops=64)
set_property(SOURCE reference_load.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON)
target_compile_definitions(espbench_linux_port PRIVATE
    ESPBENCH_OPTIMIZATION="${ESPBENCH_OPTIMIZATION}$<$<BOOL:${ESPBENCH_SANITIZE}>: with sanitizers>")
target_link_libraries(espbench_linux_port PUBLIC espbench_core Threads::Threads)
# Binding at load keeps the dynamic linker out of each case's first call.
target_link_options(espbench_linux_port INTERFACE ${espbench_wrap_heap} LINKER:-z,now)

add_executable(espbench-device main.cpp ../../all_cases.cpp)
target_link_libraries(espbench-device PRIVATE espbench_linux_port espbench_program espbench_codecs
                      espbench_warnings)

espbench_add_cases_interface(host linux)
target_sources(espbench_cases_host INTERFACE $<TARGET_OBJECTS:espbench_linux_port>)
target_link_libraries(espbench_cases_host INTERFACE espbench_linux_port espbench_basic_program)
target_compile_options(espbench_cases_host INTERFACE ${ESPBENCH_OPTIMIZATION} ${espbench_sanitizers})
target_link_options(espbench_cases_host INTERFACE ${espbench_sanitizers})
espbench_offer_parts(host espbench_linux_port espbench_basic_program espbench_core espbench_mbedtls)
