# espbench.exe has no share folder, so it carries what the firmware is built from. The bundle's form
# is in installation.cpp.
set(bundled "")
if(WIN32)
    set(root "${PROJECT_SOURCE_DIR}")
    file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE "${root}" "${root}/cmake/*" "${root}/data/esp-idf/*"
         "${root}/device/*" "${root}/firmware/components/*" "${root}/firmware/main/*")
    file(GLOB files CONFIGURE_DEPENDS RELATIVE "${root}" "${root}/firmware/CMakeLists.txt"
         "${root}/firmware/*.csv" "${root}/firmware/sdkconfig.*")
    string(ASCII 12 form_feed)
    foreach(file IN LISTS folders files)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${root}/${file}")
        file(READ "${root}/${file}" text)
        string(APPEND bundled "${file}\n${text}${form_feed}")
    endforeach()
    foreach(file lfs2.c lfs2.h lfs2_util.c lfs2_util.h)
        file(READ "${ESPBENCH_MICROPYTHON_SOURCE}/lib/littlefs/${file}" text)
        string(APPEND bundled "third-party/micropython/lib/littlefs/${file}\n${text}${form_feed}")
    endforeach()
    set(codecs ${espbench_default_codecs})
    list(REMOVE_ITEM codecs http_parser lwip protobuf-c)  # Every ESP-IDF has these.
    foreach(codec IN LISTS codecs)
        espbench_locate(${codec} source)
        file(GLOB_RECURSE files RELATIVE "${source}" "${source}/*.[ch]")
        foreach(file IN LISTS files)
            file(READ "${source}/${file}" text)
            string(APPEND bundled "third-party/${codec}/${file}\n${text}${form_feed}")
        endforeach()
    endforeach()
endif()
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/embedded/sources.txt" CONTENT "@bundled@" @ONLY)
espbench_embed(espbench_tool kFirmwareSources "${PROJECT_BINARY_DIR}/embedded/sources.txt")

# And the rv32 images that `make images` has built, as a tar archive.
set(images "${PROJECT_BINARY_DIR}/embedded/images.tar")
if(WIN32)
    file(GLOB packed CONFIGURE_DEPENDS "${root}/build/images/*.elf")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${packed})
    execute_process(COMMAND "${CMAKE_COMMAND}" -E tar cf "${images}" --mtime=2000-01-01 .
                    WORKING_DIRECTORY "${root}/build/images" COMMAND_ERROR_IS_FATAL ANY)
else()
    file(CONFIGURE OUTPUT "${images}" CONTENT "")
endif()
espbench_embed(espbench_tool kPackedImages "${images}")
