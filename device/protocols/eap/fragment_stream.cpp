#include "protocols/eap/fragment_stream.hpp"

#include <algorithm>
#include <array>

#include "protocols/eap/wire.hpp"

namespace espbench::eap {
namespace {

constexpr const char* kSending = "sending fragments";
constexpr const char* kReassembling = "reassembling fragments";
constexpr const char* kEarlySuccess = "the server declared success before the method had ended";
constexpr std::size_t kLongestFragmentHeader = 5;
constexpr std::size_t kFragmentSize = kMtu - kHeaderSize - kLongestFragmentHeader;
constexpr std::array<std::uint8_t, 1> kNoFlags{};

}  // namespace

Status FragmentStream::Queue::reserve(std::size_t more) {
    static_assert(kMaxMessageSize == 65536);
    const Bytes kept = view();
    EB_TRY(require(more <= kMaxMessageSize - kept.size(), kReassembling,
                   "the message is longer than the limit of 64 KiB"));
    if (more <= storage_.size() - end_) return {};
    Buffer larger = EB_TRY(Buffer::zeroed(kept.size() + more));
    std::ranges::copy(kept, larger.begin());
    storage_ = std::move(larger);
    begin_ = 0;
    end_ = kept.size();
    return {};
}

Status FragmentStream::Queue::append(Bytes data) {
    EB_TRY(reserve(data.size()));
    std::ranges::copy(data, storage_.begin() + end_);
    end_ += data.size();
    return {};
}

void FragmentStream::Queue::drop(std::size_t size) {
    begin_ += size;
    if (begin_ == end_) *this = {};
}

Status FragmentStream::open() {
    constexpr const char* kStep = "starting the method";
    const auto request = EB_TRY(conversation_.open());
    EB_TRY(require(request.has_value(), kStep, kEarlySuccess));
    return require(EB_TRY(parse_fragment(*request)).is_start, kStep,
                   "the server's first request is not a Start");
}

Result<std::size_t> FragmentStream::read(MutableBytes buffer) {
    while (input_.view().empty() && !has_succeeded_) EB_TRY(take_turn());
    const std::size_t size = std::min(buffer.size(), input_.view().size());
    std::ranges::copy(input_.view().first(size), buffer.begin());
    input_.drop(size);
    return size;
}

Status FragmentStream::write(Bytes data) {
    EB_TRY(require(!has_succeeded_, kSending, kEarlySuccess));
    return output_.append(data);
}

Status FragmentStream::take_turn() {
    const auto request = EB_TRY(send_message());
    has_succeeded_ = !request;
    return request ? receive_message(*request) : Status{};
}

Result<std::optional<Bytes>> FragmentStream::send_message() {
    // A message whose turn fails is not sent a second time.
    const Queue message = std::exchange(output_, {});
    Bytes rest = message.view();
    for (; rest.size() > kFragmentSize; rest = rest.subspan(kFragmentSize)) {
        std::array<std::uint8_t, kLongestFragmentHeader> buffer{};
        Encoder header(buffer);
        if (rest.size() == message.view().size()) {
            header.byte(kHasLength | kMoreFragments).number(rest.size(), 4);
        } else {
            header.byte(kMoreFragments);
        }
        const auto request = EB_TRY(
            conversation_.respond(EB_TRY(header.finish(kSending)), rest.first(kFragmentSize)));
        EB_TRY(require(request.has_value(), kSending, kEarlySuccess));
        EB_TRY(require(EB_TRY(parse_fragment(*request)).data.empty(), kSending,
                       "the server did not acknowledge a fragment"));
    }
    return conversation_.respond(kNoFlags, rest);
}

Status FragmentStream::receive_message(Bytes first_request) {
    Fragment fragment = EB_TRY(parse_fragment(first_request));
    // Some servers repeat the length in every fragment. The first one counts.
    const std::optional<std::uint32_t> announced = fragment.total_size;
    EB_TRY(input_.reserve(announced.value_or(0)));
    for (std::size_t received = 0;;) {
        EB_TRY(require(!fragment.is_start, kReassembling, "the server started the method again"));
        received += fragment.data.size();
        EB_TRY(require(
            !announced || (fragment.has_more ? received < *announced : received == *announced),
            kReassembling, "the fragments do not add up to the length announced"));
        EB_TRY(input_.append(fragment.data));
        if (!fragment.has_more) return {};

        EB_TRY(require(!fragment.data.empty(), kReassembling, "the server sent an empty fragment"));
        const auto request = EB_TRY(conversation_.respond(kNoFlags, {}));
        EB_TRY(require(request.has_value(), kReassembling, kEarlySuccess));
        fragment = EB_TRY(parse_fragment(*request));
    }
}

}  // namespace espbench::eap
