# What `cmake --install` and the packages hold (docs/install.md). The tool finds share/espbench from
# its own place, so an installation can be moved.
set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
    GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(share share/espbench)
set(doc share/doc/espbench)
set(bin bin)
if(WIN32)
    set(doc .)
    set(bin .)
endif()

list(TRANSFORM espbench_programs PREPEND espbench-device- OUTPUT_VARIABLE provider_programs)
foreach(program espbench espbench-device espbench-rv32 ${provider_programs})
    if(TARGET ${program})
        install(TARGETS ${program} DESTINATION ${bin})
    endif()
endforeach()
install(FILES README.md CHANGELOG.md LICENSE packaging/copyright DESTINATION ${doc})
set(build_output "/(firmware|examples/[^/]+)/(build[^/]*|sdkconfig|sdkconfig\\.old)$")
install(DIRECTORY docs examples DESTINATION ${doc} REGEX "${build_output}" EXCLUDE)
# What the manual links to, each in its own place, so that the links hold.
foreach(linked data/README.md data/budget.txt
        data/esp-idf/options.txt data/model/prices.txt data/result-file.schema.json
        device/codecs/README.md device/console/README.md device/core/traits.hpp device/crypto/providers.txt
        device/protocols/README.md device/protocols/snmp/README.md firmware/README.md
        firmware/components/mbedtls_tuning/README.md tests/README.md tool/lab/README.md)
    cmake_path(GET linked PARENT_PATH folder)
    install(FILES ${linked} DESTINATION ${doc}/${folder})
endforeach()

# The notices of what is compiled in, as Debian has them. They are there wherever a package is made.
set(noticed libasio-dev libcli11-dev libfmt-dev libjs-chart.js libkainjow-mustache-dev
            nlohmann-json3-dev picolibc-riscv64-unknown-elf)
if(WIN32)
    list(APPEND noticed mingw-w64-common)
    espbench_locate(openssl openssl_source)
    install(FILES "${openssl_source}/LICENSE.txt" DESTINATION ${doc}/licenses RENAME openssl)
    install(FILES "${serialport_source}/COPYING" DESTINATION ${doc}/licenses RENAME libserialport)
    # The LGPL is an addition to this text.
    install(FILES /usr/share/common-licenses/GPL-3 DESTINATION ${doc}/licenses)
endif()
set(mbedtls "${ESPBENCH_MBEDTLS_SOURCE}")
install(FILES "${mbedtls}/LICENSE" DESTINATION ${doc}/licenses RENAME mbedtls)
install(FILES "${ESPBENCH_LIBSODIUM_SOURCE}/LICENSE" DESTINATION ${doc}/licenses RENAME libsodium)
# These have their notices at their heads.
install(FILES "${ESPBENCH_MICROPYTHON_SOURCE}/lib/littlefs/lfs2.h" DESTINATION ${doc}/licenses RENAME littlefs)
install(FILES "${ESPBENCH_MICROPYTHON_SOURCE}/lib/oofatfs/ff.h" DESTINATION ${doc}/licenses RENAME fatfs)
foreach(codec IN LISTS espbench_default_codecs espbench_codecs)
    espbench_locate(${codec} source)
    file(GLOB licence "${source}/LICENSE*" "${source}/COPYING" "${source}/*/COPYING")
    install(FILES ${licence} DESTINATION ${doc}/licenses RENAME ${codec})
    if(NOT WIN32)
        install(DIRECTORY "${source}/" DESTINATION ${share}/third-party/${codec})
    endif()
endforeach()
install(FILES /usr/share/common-licenses/BSD DESTINATION ${doc}/licenses OPTIONAL)
foreach(package IN LISTS noticed)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${doc}/licenses RENAME ${package}
            OPTIONAL)
endforeach()
if(WIN32)
    return()  # The sources of the firmware are inside espbench.exe.
endif()

set(manual "${PROJECT_BINARY_DIR}/espbench.1")
add_custom_command(OUTPUT "${manual}" "${manual}.gz" DEPENDS espbench
                   COMMAND espbench --manual >"${manual}" COMMAND gzip -9nkf "${manual}")
add_custom_target(manual ALL DEPENDS "${manual}.gz")
install(FILES "${manual}.gz" DESTINATION share/man/man1)

install(FILES packaging/espbench.bash DESTINATION share/bash-completion/completions RENAME espbench)
install(FILES packaging/espbench.fish DESTINATION share/fish/vendor_completions.d)
# Debian's zsh looks in the first for packages. Every zsh looks in the second under /usr/local.
install(CODE [[
    set(zsh site-functions)
    if(CMAKE_INSTALL_PREFIX MATCHES "(^|/)usr$" AND EXISTS /etc/debian_version)
        set(zsh vendor-completions)
    endif()]])
install(FILES packaging/espbench.zsh DESTINATION "share/zsh/\${zsh}" RENAME _espbench)

# For `run --chip`, which then needs no compiler. `make images` builds them.
install(DIRECTORY "${PROJECT_BINARY_DIR}/images" DESTINATION ${share} OPTIONAL)

# All that rv32 images, the firmware and a user's own cases are built from.
install(FILES CMakeLists.txt CMakePresets.json DESTINATION ${share})
install(FILES scripts/common.sh DESTINATION ${share}/scripts)
install(PROGRAMS scripts/compile-cached.sh scripts/get-providers.sh scripts/get-source.sh
                 scripts/setup.sh DESTINATION ${share}/scripts)
install(DIRECTORY cmake data device examples firmware DESTINATION ${share}
        REGEX "${build_output}" EXCLUDE)

install(DIRECTORY "${mbedtls}/3rdparty" "${mbedtls}/include" "${mbedtls}/library"
        DESTINATION ${share}/third-party/mbedtls PATTERN .gitignore EXCLUDE)
install(FILES "${mbedtls}/LICENSE" DESTINATION ${share}/third-party/mbedtls)
install(DIRECTORY "${ESPBENCH_MICROPYTHON_SOURCE}/" DESTINATION ${share}/third-party/micropython)
# The tuned profile needs it, whether or not it is a provider.
foreach(part LICENSE builds/msvc/version.h)
    cmake_path(GET part PARENT_PATH folder)
    install(FILES "${ESPBENCH_LIBSODIUM_SOURCE}/${part}" DESTINATION ${share}/third-party/libsodium/${folder})
endforeach()
install(DIRECTORY "${ESPBENCH_LIBSODIUM_SOURCE}/src" DESTINATION ${share}/third-party/libsodium
        FILES_MATCHING PATTERN *.c PATTERN *.h)
foreach(library IN LISTS espbench_libraries)
    string(TOUPPER ${library} upper)
    espbench_provider_folder(${library} folder)
    if(EXISTS "${folder}/source.sh")
        install(DIRECTORY "${ESPBENCH_${upper}_SOURCE}/" DESTINATION ${share}/third-party/${library})
    endif()
endforeach()
