#include <array>

#include <nghttp2/nghttp2.h>

#include "codecs/web.hpp"

namespace espbench::codecs {
namespace {

constexpr std::size_t kMostHeaders = 8;

std::uint8_t* start_of(std::string_view text) {
    return const_cast<std::uint8_t*>(bytes_of(text).data());
}

Status encode(std::span<const std::span<const Header>> lists, std::span<MutableBytes> blocks) {
    nghttp2_hd_deflater* made = nullptr;
    if (nghttp2_hd_deflate_new(&made, NGHTTP2_DEFAULT_HEADER_TABLE_SIZE) != 0)
        return out_of_memory(kEncoding);
    const FreedBy<nghttp2_hd_deflater, nghttp2_hd_deflate_del> deflater(made);
    for (std::size_t i = 0; i < lists.size(); ++i) {
        std::array<nghttp2_nv, kMostHeaders> pairs;
        if (lists[i].size() > pairs.size()) return kNoRoom;
        std::ranges::transform(lists[i], pairs.begin(), [](const Header& header) {
            return nghttp2_nv{start_of(header.name), start_of(header.value), header.name.size(),
                              header.value.size(), NGHTTP2_NV_FLAG_NONE};
        });
        const nghttp2_ssize size = nghttp2_hd_deflate_hd2(made, blocks[i].data(), blocks[i].size(),
                                                          pairs.data(), lists[i].size());
        if (size < 0) return failure(kEncoding, "nghttp2 failed", static_cast<std::int32_t>(size));
        blocks[i] = blocks[i].first(static_cast<std::size_t>(size));
    }
    return {};
}

Status decode(std::span<const Bytes> blocks, FunctionRef<void(const Header&)> take) {
    nghttp2_hd_inflater* made = nullptr;
    if (nghttp2_hd_inflate_new(&made) != 0) return out_of_memory(kDecoding);
    const FreedBy<nghttp2_hd_inflater, nghttp2_hd_inflate_del> inflater(made);
    for (Bytes block : blocks) {
        for (int flags = 0; (flags & NGHTTP2_HD_INFLATE_FINAL) == 0;) {
            nghttp2_nv pair;
            const nghttp2_ssize size =
                nghttp2_hd_inflate_hd3(made, &pair, &flags, block.data(), block.size(), 1);
            if (size < 0)
                return failure(kDecoding, "nghttp2 refuses it", static_cast<std::int32_t>(size));
            block = block.subspan(static_cast<std::size_t>(size));
            if ((flags & NGHTTP2_HD_INFLATE_EMIT) != 0)
                take({text_of({pair.name, pair.namelen}), text_of({pair.value, pair.valuelen})});
        }
        nghttp2_hd_inflate_end_headers(made);
    }
    return {};
}

}  // namespace

extern "C" const Footprint espbench_nghttp2_hpack_footprint;
const HeaderCompressor espbench_nghttp2_hpack{
    {"nghttp2 " NGHTTP2_VERSION, &espbench_nghttp2_hpack_footprint}, encode, decode};

}  // namespace espbench::codecs
