# For CPack: a .deb, or a .zip for Windows.
set(CPACK_PACKAGE_CONTACT "The espbench authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "benchmark of cryptography and secure protocols for the ESP32")
set(CPACK_PACKAGE_DESCRIPTION
    "espbench measures what an ESP32 can sustain in encryption, TLS, 802.1X and
SNMPv3, and at what cost in time and memory. The same cases run with no board,
on this PC or on an emulated RV32IMC core.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_ESPBENCH_PROVIDERS ${espbench_libraries} ${espbench_codecs} ${espbench_programs})
set(CPACK_PROJECT_CONFIG_FILE "${PROJECT_SOURCE_DIR}/packaging/refuse-providers.cmake")

# One of set-up's lists of packages, as a control file spells it.
function(espbench_packages_for job result)
    set(setup "${PROJECT_SOURCE_DIR}/scripts/setup.sh")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${setup}")
    execute_process(COMMAND "${setup}" --list ${job} OUTPUT_VARIABLE names
                    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE " " ", " ${result} "${names}")
    return(PROPAGATE ${result})
endfunction()

if(WIN32)
    set(CPACK_GENERATOR ZIP)
elseif(LINUX)
    set(CPACK_GENERATOR DEB)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    espbench_packages_for(servers CPACK_DEBIAN_PACKAGE_DEPENDS)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
    # Not recommended, which apt would install: QEMU recommends a desktop's daemons in its turn.
    espbench_packages_for(rv32 CPACK_DEBIAN_PACKAGE_SUGGESTS)
    string(APPEND CPACK_DEBIAN_PACKAGE_SUGGESTS ", bash-completion, g++")
else()
    return()
endif()
include(CPack)
