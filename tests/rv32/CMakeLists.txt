espbench_add_cases(probes.elf probes.cpp)
target_link_libraries(probes.elf PRIVATE espbench_warnings)

set(ESPBENCH_PROFILE tuned)
espbench_add_cases(inversion.elf inversion.cpp)
target_link_libraries(inversion.elf PRIVATE espbench_warnings)
