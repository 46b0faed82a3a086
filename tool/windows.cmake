target_sources(espbench PRIVATE ../packaging/espbench.rc)
target_link_libraries(espbench_tool PUBLIC iphlpapi mswsock ws2_32)
target_compile_definitions(espbench_tool PUBLIC _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN)

add_library(espbench_utf8_paths OBJECT support/os_paths_windows.cpp)
target_link_libraries(espbench_utf8_paths PRIVATE espbench_warnings)
target_link_options(espbench_utf8_paths INTERFACE
                    LINKER:--wrap=_ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
target_link_libraries(espbench PRIVATE espbench_utf8_paths)

# Unoptimised, each inline function is a section of its own, which takes the linker minutes.
target_compile_options(espbench_tool PUBLIC -O1 -Wa,-mbig-obj)
