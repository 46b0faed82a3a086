# The tool's libraries, for a cross build: the same targets as in tool-libraries.cmake.
enable_language(RC)
find_package(Threads REQUIRED)

# Those that are only headers are the build machine's, without the C library's that lie beside them.
set(headers "${PROJECT_BINARY_DIR}/headers")
file(MAKE_DIRECTORY "${headers}")
foreach(name asio asio.hpp CLI fmt kainjow nlohmann)
    file(CREATE_LINK "/usr/include/${name}" "${headers}/${name}" SYMBOLIC)
endforeach()
set(ASIO_INCLUDE_DIR "${headers}")
set(MUSTACHE_INCLUDE_DIR "${headers}")
foreach(library CLI11 fmt nlohmann_json)
    add_library(${library}::${library} INTERFACE IMPORTED)
    target_include_directories(${library}::${library} INTERFACE "${headers}")
endforeach()
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)

espbench_locate(mingw-openssl OPENSSL_ROOT_DIR)
set(OPENSSL_USE_STATIC_LIBS ON)
find_package(OpenSSL 3 REQUIRED)

espbench_locate(libserialport serialport_source)
add_library(serialport STATIC "${serialport_source}/serialport.c" "${serialport_source}/timing.c"
                              "${serialport_source}/windows.c")
target_include_directories(serialport SYSTEM PUBLIC "${serialport_source}")
target_compile_definitions(serialport PRIVATE SP_PRIV=)
target_link_libraries(serialport PRIVATE setupapi)
