# The applications and their buffers. transport.cpp stands in for the rest of the stack.
if(ESP_PLATFORM)
    idf_component_get_property(source lwip COMPONENT_DIR)
    string(APPEND source /lwip)
endif()
set(files asn1 core mib2_system msg pbuf_stream raw scalar traps)
list(TRANSFORM files PREPEND apps/snmp/snmp_)
list(APPEND files apps/mqtt/mqtt apps/smtp/smtp apps/sntp/sntp
                  core/def core/dns core/ipv4/ip4_addr core/mem core/memp core/pbuf)
list(TRANSFORM files REPLACE ".+" "${source}/src/\\0.c")
# It is given an address, and its size would otherwise include the resolver's.
set_property(SOURCE "${source}/src/apps/smtp/smtp.c" PROPERTY COMPILE_DEFINITIONS LWIP_DNS=0)

if(EXISTS "${source}")
    include("${folder}/private_names.cmake")
    espbench_rename_lwip("${CMAKE_CURRENT_BINARY_DIR}/lwip/lwip_private_names.h" "${source}" ${files})
endif()
set(includes "${CMAKE_CURRENT_BINARY_DIR}/lwip")
if(ESP_PLATFORM)
    # ESP-IDF gives every file the live stack's lwipopts.h and arch/cc.h, and only -iquote comes before
    # them. GCC would ignore it for a folder that is also in `includes`.
    file(GLOB adapters "${folder}/*.cpp")
    set_property(SOURCE ${files} ${adapters} PROPERTY COMPILE_OPTIONS
                 "-iquote${folder}/port" "-iquote${source}/src/include" "-I${source}/src/include")
else()
    list(APPEND includes "${folder}/port" "${source}/src/include")
endif()
