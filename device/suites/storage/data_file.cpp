#include "suites/storage/data_file.hpp"

#include <algorithm>
#include <memory>

#include "core/port.hpp"
#include "core/random_word.hpp"
#include "suites/storage/content.hpp"

namespace espbench::suites {

using storage::Access;

Status DataFile::set_up() {
    // Preparing and checking in smaller pieces would take longer than the measurement.
    constexpr std::size_t kLeastBuffer = 32768;
    const std::size_t size = std::max(bench_.bytes(), kLeastBuffer);
    memory_ = EB_TRY(bench_.buffer(size + storage::kBufferAlignment));
    void* start = memory_.data();
    std::size_t room = memory_.size();
    buffer_ = {static_cast<std::uint8_t*>(std::align(storage::kBufferAlignment, size, start, room)),
               size};
    first_edition_ = EB_TRY(random_word());
    return {};
}

Status DataFile::open(Access access) {
    file_ = nullptr;
    file_ = EB_TRY(medium_.volume.open(storage::file_name(0).c_str(), access,
                                       static_cast<std::uint32_t>(bench_.bytes())));
    return {};
}

Status DataFile::remove() {
    file_ = nullptr;
    return medium_.volume.remove(storage::file_name(0).c_str());
}

Result<std::uint32_t> DataFile::prepare() {
    // Until it is flushed, a PC's time says nothing of its medium's.
    constexpr std::uint32_t kFlushedBytes = 256 * 1024;
    const std::uint64_t deadline = port::uptime_ms() + medium_.limits.pass_ms * 3 / 2;
    EB_TRY(open(Access::create));
    std::uint32_t size = 0;
    do {
        const std::uint32_t end = std::min(size + kFlushedBytes, medium_.limits.prepared_bytes);
        for (; size < end; size += static_cast<std::uint32_t>(buffer_.size())) {
            EB_TRY(bench_.keep_alive());
            fill_with_content(buffer_, size, first_edition_);
            EB_TRY(file_->write(size, buffer_));
        }
        EB_TRY(file_->flush());
    } while (size < medium_.limits.prepared_bytes && port::uptime_ms() < deadline);
    return size / static_cast<std::uint32_t>(bench_.bytes());
}

void DataFile::fill_block(std::uint32_t offset, std::uint32_t edition) const {
    fill_with_content(block(), offset, first_edition_ + edition);
}

Status DataFile::check_block(std::uint32_t offset, std::uint32_t edition) const {
    return check_content(bench_, block(), offset, first_edition_ + edition);
}

Status DataFile::check_all(std::uint32_t size,
                           FunctionRef<std::uint32_t(std::uint32_t)> edition_of) {
    EB_TRY(open(Access::read));
    EB_TRY(require(file_->size() == size, kChecking, "the file's size is not what was written"));
    for (std::uint32_t offset = 0; offset < size;) {
        EB_TRY(bench_.keep_alive());
        MutableBytes rest = buffer_.first(std::min<std::size_t>(buffer_.size(), size - offset));
        std::ranges::fill(rest, 0);
        EB_TRY(file_->read(offset, rest));
        for (; !rest.empty(); rest = rest.subspan(block_bytes()), offset += block_bytes()) {
            EB_TRY(check_content(bench_, rest.first(block_bytes()), offset,
                                 first_edition_ + edition_of(offset / block_bytes())));
        }
    }
    return {};
}

}  // namespace espbench::suites
