// heatshrink's stream has no end mark, so only the size that is due shows a truncated one.
#include "codecs/compression.hpp"

extern "C" {
#include <heatshrink_decoder.h>
#include <heatshrink_encoder.h>
}

namespace espbench::codecs {
namespace {

// Those of its static configuration.
constexpr std::uint8_t kWindowBits = 8;
constexpr std::uint8_t kLookaheadBits = 4;
constexpr std::uint16_t kInputBuffer = 32;

// Both of its state machines answer a poll with 0 once they have given all that they have.
template <auto Sink, auto Poll>
bool pass_through(auto* machine, Bytes in, MutableBytes& room) {
    do {
        std::size_t size = 0;
        if (!in.empty()) Sink(machine, const_cast<std::uint8_t*>(in.data()), in.size(), &size);
        in = in.subspan(size);
        const int status = Poll(machine, room.data(), room.size(), &size);
        room = room.subspan(size);
        if (status != 0) return room.empty() && in.empty();
    } while (!in.empty());
    return true;
}

Result<std::size_t> compress(Bytes plain, MutableBytes packed) {
    const FreedBy<heatshrink_encoder, heatshrink_encoder_free> encoder(
        heatshrink_encoder_alloc(kWindowBits, kLookaheadBits));
    if (!encoder) return out_of_memory(kEncoding);
    MutableBytes room = packed;
    const auto pass = [&](Bytes in) {
        return pass_through<heatshrink_encoder_sink, heatshrink_encoder_poll>(encoder.get(), in,
                                                                              room) &&
               !room.empty();
    };
    if (!pass(plain)) return kNoRoom;
    while (heatshrink_encoder_finish(encoder.get()) == HSER_FINISH_MORE) {
        if (!pass({})) return kNoRoom;
    }
    return packed.size() - room.size();
}

Status expand(Bytes packed, MutableBytes plain) {
    const FreedBy<heatshrink_decoder, heatshrink_decoder_free> decoder(
        heatshrink_decoder_alloc(kInputBuffer, kWindowBits, kLookaheadBits));
    if (!decoder) return out_of_memory(kDecoding);
    const bool is_whole = pass_through<heatshrink_decoder_sink, heatshrink_decoder_poll>(
                              decoder.get(), packed, plain) &&
                          plain.empty() &&
                          heatshrink_decoder_finish(decoder.get()) == HSDR_FINISH_DONE;
    return is_whole ? Status{} : kNotTheSize;
}

}  // namespace

extern "C" const Footprint espbench_heatshrink_compression_footprint;
const Compressor espbench_heatshrink_compression{
    {"heatshrink " EB_VERSION(HEATSHRINK_VERSION_MAJOR, HEATSHRINK_VERSION_MINOR,
                              HEATSHRINK_VERSION_PATCH),
     &espbench_heatshrink_compression_footprint, "a window of 256 bytes, matches of up to 16"},
    compress,
    expand};

}  // namespace espbench::codecs
