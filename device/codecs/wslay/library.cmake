set(files lib/wslay_event.c lib/wslay_frame.c lib/wslay_net.c lib/wslay_queue.c)
set(includes "${source}/lib/includes")
set(definitions WSLAY_VERSION="1.1.1")
# Bare metal has no sockets' header, and every target is little-endian.
set(options -Dhtons=__builtin_bswap16 -Dntohs=__builtin_bswap16 -Dntohl=__builtin_bswap32)
