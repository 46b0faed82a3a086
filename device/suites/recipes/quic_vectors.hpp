// The server's Initial packet of RFC 9001, A.3, and its keys from A.1.
#pragma once

#include "core/bytes.hpp"

namespace espbench::suites::rfc9001 {

inline constexpr auto kKey = kHex<"cf3a5331653c364c88f0f379b6067e37">;
inline constexpr auto kIv = kHex<"0ac1493ca1905853b0bba03e">;
inline constexpr auto kHeaderKey = kHex<"c206b8d9b9f0f37644430b490eeaa314">;

// clang-format off
inline constexpr auto kHeader = kHex<"c1000000010008f067a5502a4262b50040750001">;
inline constexpr auto kPayload = kHex<
    "02000000000600405a020000560303eefce7f7b37ba1d1632e96677825ddf73988cfc79825df566dc5430b9a"
    "045a1200130100002e00330024001d00209d3c940d89690b84d08a60993c144eca684d1081287c834d5311bc"
    "f32bb9da1a002b00020304">;
inline constexpr auto kPacket = kHex<
    "cf000000010008f067a5502a4262b5004075c0d95a482cd0991cd25b0aac406a5816b6394100f37a1c697975"
    "54780bb38cc5a99f5ede4cf73c3ec2493a1839b3dbcba3f6ea46c5b7684df3548e7ddeb9c3bf9c73cc3f3bde"
    "d74b562bfb19fb84022f8ef4cdd93795d77d06edbb7aaf2f58891850abbdca3d20398c276456cbc42158407d"
    "d074ee">;
// clang-format on

}  // namespace espbench::suites::rfc9001
