# The libraries of the codec cases, for every target. device/codecs/README.md says what the folder of
# each holds.
get_filename_component(espbench_codec_folders "${CMAKE_CURRENT_LIST_DIR}/../device/codecs" ABSOLUTE)

# Every build has those that are not optional (providers.cmake).
file(GLOB espbench_default_codecs RELATIVE "${espbench_codec_folders}" "${espbench_codec_folders}/*/library.cmake")
list(TRANSFORM espbench_default_codecs REPLACE "/.*" "")
list(REMOVE_ITEM espbench_default_codecs ${espbench_known_codecs})

# The library alone, as `library`, which may be ESP-IDF's own target. Empty if there is no source.
function(espbench_add_codec_library library name)
    set(folder "${espbench_codec_folders}/${name}")
    espbench_locate(${name} source)
    foreach(variable component files includes definitions options)
        set(${variable} "")
    endforeach()
    include("${folder}/library.cmake")
    if(ESP_PLATFORM AND TARGET idf::${component})
        idf_component_get_property(library ${component} COMPONENT_LIB)
    elseif(EXISTS "${source}")
        list(TRANSFORM files PREPEND "${source}/" REGEX "^[^/][^:]")  # Those that are relative.
        add_library(${library} STATIC EXCLUDE_FROM_ALL ${files})
        target_include_directories(${library} SYSTEM PUBLIC "${source}" ${includes})
        target_compile_definitions(${library} PUBLIC ${definitions})
        target_compile_options(${library} PRIVATE ${ARGN} ${options} -ffunction-sections -fdata-sections -w)
    else()
        set(library "")
    endif()
    set(library "${library}" PARENT_SCOPE)
endfunction()

# Defines `target`, which has the library `name` and its adapters, and TARGET_adapters, which the
# caller gives its options. A program that also links the target `roots` gets the library's cases.
# Further arguments are the library's compiler options. With no source it defines nothing.
function(espbench_add_codec target roots name)
    espbench_add_codec_library(${target}_library ${name} ${ARGN})
    if(NOT library)
        return()
    endif()
    file(GLOB adapters CONFIGURE_DEPENDS "${espbench_codec_folders}/${name}/*.cpp")
    add_library(${target}_adapters OBJECT EXCLUDE_FROM_ALL ${adapters})
    target_include_directories(${target}_adapters PRIVATE "${espbench_codec_folders}/..")
    target_link_libraries(${target}_adapters PRIVATE ${library})

    list(FILTER adapters EXCLUDE REGEX "/transport[.]cpp$")
    string(MAKE_C_IDENTIFIER "espbench_${name}_" prefix)
    set(footprints "${CMAKE_CURRENT_BINARY_DIR}/footprints/${target}.c")
    set(script "${espbench_codec_folders}/../../cmake/footprints.cmake")
    add_custom_command(OUTPUT "${footprints}" VERBATIM COMMENT "Sizing ${name}"
        COMMAND "${CMAKE_COMMAND}" "-Dcompiler=${CMAKE_C_COMPILER}" "-Dflags=${CMAKE_C_FLAGS}" "-Dnm=${CMAKE_NM}"
                "-Dadapters=$<FILTER:$<TARGET_OBJECTS:${target}_adapters>,EXCLUDE,/transport[.]cpp>"
                "-Dlibrary=$<TARGET_FILE:${library}>" "-Dprefix=${prefix}" "-Doutput=${footprints}" -P "${script}"
        DEPENDS "${script}" ${library} ${target}_adapters $<TARGET_OBJECTS:${target}_adapters>)

    add_library(${target} STATIC EXCLUDE_FROM_ALL "${footprints}" $<TARGET_OBJECTS:${target}_adapters>)
    target_link_libraries(${target} INTERFACE $<LINK_ONLY:${library}>)
    # The cases' references are weak, and take nothing from an archive. As a library, since ESP-IDF's
    # projects do not pass a private dependency's options on.
    foreach(adapter IN LISTS adapters)
        get_filename_component(job "${adapter}" NAME_WE)
        target_link_libraries(${roots} INTERFACE -Wl,--undefined=${prefix}${job})
    endforeach()
endfunction()

# Outside ESP-IDF: `target` with the codec libraries that `names` lists, which must have their source.
# `level` is the adapters' optimisation, and further arguments are the libraries' compiler options.
function(espbench_add_codecs target names level)
    add_library(${target} INTERFACE)
    foreach(name ${names})
        set(codec ${target}_${name})
        espbench_add_codec(${codec} ${target} ${name} ${ARGN})
        if(NOT TARGET ${codec})
            message(FATAL_ERROR "There is no source of ${name}. Run 'scripts/get-source.sh ${name}'.")
        endif()
        espbench_device_options(${codec}_adapters ${level})
        target_link_libraries(${target} INTERFACE ${codec})
    endforeach()
endfunction()
