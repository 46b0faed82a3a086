# A firmware has lwIP twice: the live stack, and the copy that is measured. This writes `header`, which
# gives each symbol of that copy another name, whether it defines the symbol or only calls it.
# The names come from `source` and the further files, since they differ between versions of ESP-IDF.
function(espbench_rename_lwip header source)
    file(GLOB headers "${source}/src/include/lwip/*.h" "${source}/src/include/lwip/priv/memp_*.h")
    set(modules "dns|ip|ip4|ip4addr|ipaddr|lwip|mem|memp|mqtt|netif|pbuf|smtp|snmp|sntp|sys|tcp|udp")
    set(names mib2)
    foreach(file IN LISTS headers ARGN)
        file(READ "${file}" text)
        string(REPLACE "MEMPOOL(" " memp_" text "${text}")  # That macro makes such a name.
        string(REGEX MATCHALL "(${modules})_[A-Za-z0-9_]+" found "${text}")
        list(APPEND names ${found})
    endforeach()
    list(REMOVE_DUPLICATES names)
    # Unlike a macro, this leaves alone the words that are no symbols.
    list(TRANSFORM names REPLACE ".+" "#pragma redefine_extname \\0 espbench_private_\\0\n")
    list(JOIN names "" text)
    file(CONFIGURE OUTPUT "${header}" CONTENT "${text}")
endfunction()
