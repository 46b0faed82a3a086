// The answers that are too long to spell out. tests/device/codecs/known_messages_test.cpp holds
// each to another implementation, and prints the right value of one that is wrong.
#pragma once

#include "suites/codecs/subject.hpp"

namespace espbench::suites::known {

// A short message and a long one: a reading and a batch, or 128 and 4,096 bytes of JSON.
using Messages = std::array<KnownMessage, 2>;

inline constexpr Messages kCbor{{{87, 0xd81185d9fc18acffU}, {8702, 0x422a4c5acd871c65U}}};
inline constexpr Messages kProtobuf{{{38, 0xd2f3ad6b4c87bba9U}, {4059, 0x8e6e140e769de74aU}}};
inline constexpr Messages kHeatshrink{{{119, 0x565c058c1cb0796eU}, {905, 0xd741ef75fd91daafU}}};

// zlib's whole streams, since the ROM expands them in a firmware that has no zlib.
inline constexpr auto kDeflatedShort = kHex<
    "2d8dc10ac2400c44ff65ce69c95a4b6d7ec5d3d6460cec62ddb40591febb2b38b7798f61ae1fccbadb4d21989e96"
    "b4343c80e0fa82046626ac96ab0d17fea712cd4b25633bf484c7966db6f50d3987b6f6a5a8fb567e130edda92314"
    "778334fd488829960cb9c7e47a50fdfe02">;
inline constexpr auto kDeflatedLong = kHex<
    "a597cb6edb301045ff856bc5e03cf8d2af64e5342a2ac04613c90e5014f9f7ca411aca438a0219ef2cc3389e99cb"
    "c3f1e35ff53cbc8d3f06d5aba7dfe369981eb4539d9a8757d583d6ba5397f1bc7c0a5e7fbe9627c3f96579120ece"
    "74ead7f53c3e8f973faa67382cef5fa6619eafd3ed2b1a08a953d33c8faa7f30a153c7d3713aabfee7f1340fefdd"
    "0e1b24db7eb1110f78c7363a657bfbc576ba928d820db8aefb9ecd36612346b675956c926c1feb06d9739fb20123"
    "1b2ad92cd8c8db3d67976173645325db0836e975ddbb3d2784c8ae9db795ec55d6b4ec39266cd621e6dc57b29d60"
    "336e9f3193b2c97d63de5eb24b590b69dd269e6f6b2bd941b00dd7cdfbf6531beb06e935ab0bf3cee49c56ec4aaf"
    "81f49a2d782d533793895ec34ab6f49ac3c2bc39edf92ddcffd9b53d975e737e7bde399f076aefb9f49ae76d9f9b"
    "f41e435ccddb54b2a5d7c25dd6043b937376915de916905e0b775973bb3d27d7ec54105e035dca5aea1672ed4e05"
    "2fd9955ea3d07c7f83f01a0017e69ddb996cb3d750786d595b0a39a7940ded6e41906cbb5d77c62d68a9b9e728bc"
    "b634713be76c325ec3e63d1549b27dc1e7e9be46609bef50145e03e6c2ee50aedbc57ded325df7d1426b600a5768"
    "06fdb159366a0dad64dbc2f14e63bebebe5de59a8a526bb610b58cce59733b5b6acdfaaab5859c6e8f9ad49a2b44"
    "2db7221336b3496acd17fe1ae4621e5cf35542526bde562995819a954a526b01b7ebce688d79effafe07">;

}  // namespace espbench::suites::known
