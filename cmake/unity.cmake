# Most of the time that a file of the tool or the tests takes to compile goes into the templates of
# its libraries, so the files of a folder are compiled as one. Never the device program's: its
# figures would then depend on what the compiler sees of the neighbours.
option(ESPBENCH_UNITY "Compile each folder of the tool and the tests as one file" ON)
# This halves a first build's work, but then an edit compiles most of the tool again.
option(ESPBENCH_WHOLE_TOOL "Compile the tool's folders as one file, and their subfolders as another" OFF)

# Replaces the sources that the target has so far. Not CMake's UNITY_BUILD, whose files hold the
# checkout's path, so that ccache could not share them.
function(espbench_compile_by_folder target)
    if(NOT ESPBENCH_UNITY)
        return()
    endif()
    get_target_property(sources ${target} SOURCES)
    set(groups "")
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
        cmake_path(GET source PARENT_PATH folder)
        if(ESPBENCH_WHOLE_TOOL AND target STREQUAL "espbench_tool")
            string(REGEX REPLACE "/[^/]+" "/all" folder "${folder}")
        endif()
        list(APPEND groups ${folder})
        string(APPEND includes_of_${folder} "#include \"${source}\"\n")
    endforeach()
    list(REMOVE_DUPLICATES groups)
    set_property(TARGET ${target} PROPERTY SOURCES "")
    foreach(folder IN LISTS groups)
        set(group "${PROJECT_BINARY_DIR}/unity/${target}/${folder}.cpp")
        file(CONFIGURE OUTPUT "${group}" CONTENT "${includes_of_${folder}}")
        target_sources(${target} PRIVATE "${group}")
    endforeach()
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
    # GCC takes every file of the group for a header, in which no type may be private to it.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()
