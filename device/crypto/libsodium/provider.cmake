# libsodium from source: the portable C of what the adapter calls, which is what a chip runs.
# The definitions stand in for its configure script.
set(tree "${source}/src/libsodium")
set(patterns
    crypto_aead/chacha20poly1305/* crypto_auth/hmacsha256/* crypto_auth/hmacsha512/*
    crypto_core/ed25519/ref10/* crypto_core/keccak1600/* crypto_core/keccak1600/ref/*
    crypto_hash/sha256/cp/* crypto_hash/sha512/cp/* crypto_hash/sha3/* crypto_kdf/hkdf/*
    crypto_kem/mlkem768/* crypto_kem/mlkem768/ref/*
    crypto_onetimeauth/poly1305/* crypto_onetimeauth/poly1305/donna/*
    crypto_scalarmult/curve25519/* crypto_scalarmult/curve25519/ref10/*
    crypto_sign/ed25519/ref10/keypair crypto_sign/ed25519/ref10/open
    crypto_sign/ed25519/ref10/sign crypto_stream/chacha20/* crypto_stream/chacha20/ref/*
    crypto_verify/* crypto_xof/shake*/* crypto_xof/shake*/ref/* sodium/codecs sodium/utils)
list(TRANSFORM patterns REPLACE ".+" "${tree}/\\0.c")
file(GLOB sources ${patterns})

# The one header that configure writes. The release carries a finished copy for Visual Studio.
set(generated "${CMAKE_CURRENT_BINARY_DIR}/libsodium")
configure_file("${source}/builds/msvc/version.h" "${generated}/sodium/version.h" COPYONLY)

add_library(${library} STATIC ${sources})
target_include_directories(${library} SYSTEM
    PUBLIC "${tree}/include" "${tree}/include/sodium" "${generated}")
target_compile_definitions(${library} PUBLIC SODIUM_STATIC PRIVATE
    CONFIGURED=1 NATIVE_LITTLE_ENDIAN HAVE_C_VARARRAYS HAVE_INLINE_ASM HAVE_WEAK_SYMBOLS
    $<$<EQUAL:${CMAKE_SIZEOF_VOID_P},8>:HAVE_TI_MODE>)
target_compile_options(${library} PRIVATE -fno-strict-aliasing -fno-strict-overflow ${options})
