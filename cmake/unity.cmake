# Most of the time that a file of the tool or the tests takes to compile goes into the templates of
# its libraries, so the files of a folder are compiled as one. Never the device program's: its
# figures would then depend on what the compiler sees of the neighbours.
option(ESPBENCH_UNITY "Compile each folder of the tool and the tests as one file" ON)

function(espbench_compile_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${ESPBENCH_UNITY} UNITY_BUILD_MODE GROUP)
    # GCC takes every file of the group for a header, in which no type may be private to it.
    if(ESPBENCH_UNITY AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
    endif()
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME name)
        set_property(SOURCE "${source}" PROPERTY UNITY_GROUP ${name})
    endforeach()
endfunction()
