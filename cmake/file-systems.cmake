# littlefs and FatFs, for every target. Both come from MicroPython's source, since that is where
# Debian has them.
include("${CMAKE_CURRENT_LIST_DIR}/deps.cmake")
get_filename_component(espbench_storage "${CMAKE_CURRENT_LIST_DIR}/../device/storage" ABSOLUTE)
espbench_locate(micropython micropython_source)
set(ESPBENCH_MICROPYTHON_SOURCE "${micropython_source}"
    CACHE PATH "The source of MicroPython, for its lib/littlefs and lib/oofatfs")

# Each defines the library `name`. Further arguments are its compiler options.
function(espbench_add_littlefs name)
    set(source "${ESPBENCH_MICROPYTHON_SOURCE}/lib/littlefs")
    add_library(${name} STATIC EXCLUDE_FROM_ALL "${source}/lfs2.c" "${source}/lfs2_util.c")
    target_include_directories(${name} SYSTEM PUBLIC "${source}")
    # It would print into the console's protocol.
    target_compile_definitions(${name} PUBLIC LFS2_NO_DEBUG LFS2_NO_WARN LFS2_NO_ERROR)
    target_compile_options(${name} PRIVATE ${ARGN} -w)
endfunction()

# With FatFs, of which the firmware has ESP-IDF's copy.
function(espbench_add_file_systems name)
    set(source "${ESPBENCH_MICROPYTHON_SOURCE}/lib/oofatfs")
    if(NOT EXISTS "${source}/ff.c")
        message(FATAL_ERROR "There is no source of littlefs and FatFs in ${ESPBENCH_MICROPYTHON_SOURCE}. "
                            "Run 'scripts/get-source.sh micropython'.")
    endif()
    espbench_add_littlefs(${name} ${ARGN})
    target_sources(${name} PRIVATE "${source}/ff.c")
    target_include_directories(${name} SYSTEM PUBLIC "${source}" "${espbench_storage}")
    target_compile_definitions(${name} PUBLIC "FFCONF_H=<fatfs/settings.h>")
endfunction()
