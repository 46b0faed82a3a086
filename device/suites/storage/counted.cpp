// littlefs and FAT on the flash in RAM, where what they ask of it is exact.
#include <algorithm>
#include <array>

#include "suites/storage/content.hpp"
#include "suites/storage/families.hpp"
#include "suites/storage/ram_disk.hpp"

namespace espbench::suites {
namespace {

using storage::Access;

// A log that fills half the flash. An operation is one record of it.
class Log {
public:
    Log(Bench& bench, RamDisk::Kind kind) : bench_(bench), disk_(kind) {}

    Status set_up() {
        constexpr std::size_t kUsualRecord = 512;
        EB_TRY(disk_.set_up());
        record_ = EB_TRY(bench_.buffer(bench_.bytes() == 0 ? kUsualRecord : bench_.bytes()));
        fill_with_content(record_, 0, 1);
        return create();
    }

    Status measure_append(bool is_durable) {
        return disk_.measure(bench_, {
                                         .before = [&] { return create(); },
                                         .operation = [&] { return append_all(is_durable); },
                                         .check = [&] { return check(); },
                                         .operations = records(),
                                     });
    }

    Status measure_read() {
        EB_TRY(append_all(false));
        bench_.probe().note("cache", file_->cache());
        return disk_.measure(bench_, {
                                         .before = [&] { return reopen(); },
                                         .operation = [&] { return read_all(false); },
                                         .check = [&] { return check(); },
                                         .operations = records(),
                                     });
    }

    Status measure_mount() {
        EB_TRY(append_all(false));
        return disk_.measure(bench_, {
                                         .before = [&]() -> Status {
                                             file_ = nullptr;
                                             disk_.unmount();
                                             return {};
                                         },
                                         .operation = [&] { return disk_.mount(); },
                                         .check = [&]() -> Status {
                                             EB_TRY(open(Access::read));
                                             return read_all(true);
                                         },
                                     });
    }

private:
    static constexpr std::uint32_t kBytes = storage::RamFlash::kSectors / 2 * kSectorBytes;

    [[nodiscard]] std::uint32_t record_bytes() const {
        return static_cast<std::uint32_t>(record_.size());
    }
    [[nodiscard]] std::uint32_t records() const { return kBytes / record_bytes(); }
    // Records differ only in their first word, since making each anew would be timed.
    [[nodiscard]] MutableBytes stamp() const { return record_.first(sizeof(std::uint32_t)); }

    Status open(Access access) {
        file_ = EB_TRY(disk_.volume().open(storage::file_name(0).c_str(), access, 0));
        return {};
    }
    Status create() {
        file_ = nullptr;
        EB_TRY(disk_.renew());
        EB_TRY(open(Access::create));
        return file_->flush();  // Or FAT would count the new name among the appends.
    }
    Status reopen() {
        file_ = nullptr;
        EB_TRY(disk_.mount());
        return open(Access::read);
    }

    Status append_all(bool is_durable) {
        for (std::uint32_t offset = 0; offset < kBytes; offset += record_bytes()) {
            fill_with_content(stamp(), offset, 2);
            EB_TRY(file_->write(offset, record_));
            if (is_durable) EB_TRY(file_->flush());
        }
        return is_durable ? Status{} : file_->flush();
    }
    Status read_all(bool checks_each_byte) {
        for (std::uint32_t offset = 0; offset < kBytes; offset += record_bytes()) {
            if (checks_each_byte) std::ranges::fill(record_, 0);
            EB_TRY(file_->read(offset, record_));
            EB_TRY(check_content(bench_, stamp(), offset, 2));
            if (checks_each_byte) EB_TRY(check_content(bench_, Bytes(record_).subspan(4), 4, 1));
        }
        return {};
    }
    Status check() {
        EB_TRY(reopen());
        return read_all(true);
    }

    Bench& bench_;
    RamDisk disk_;
    Buffer record_;
    Owned<storage::File> file_;
};

Status measure_log(Bench& bench, RamDisk::Kind kind, const Traits& traits) {
    Log log(bench, kind);
    EB_TRY(log.set_up());
    if (traits.action == "append") return log.measure_append(traits.mode == "durable");
    return traits.action == "read" ? log.measure_read() : log.measure_mount();
}

void declare(Catalog& catalog, RamDisk::Kind kind, std::string_view name) {
    static constexpr auto kRecords = std::to_array<std::uint32_t>({64, 512, 4096});
    const auto add = [&](std::string_view action, std::string_view mode, Catalog::Sizes sizes) {
        const Traits traits{
            .role = Role::storage, .protocol = name, .action = action, .mode = mode};
        catalog.add_sizes(CaseId("storage.", name, '.', action, mode.empty() ? "" : "-", mode),
                          traits, sizes, Effort::on_request,
                          [&](Bench& bench) { return measure_log(bench, kind, traits); });
    };
    add("append", "", kRecords);
    add("append", "durable", kRecords);
    add("read", "", kRecords);
    add("mount", "", std::to_array<std::uint32_t>({0}));
}

}  // namespace

void counted_cases(Catalog& catalog) {
    catalog.set_provider("littlefs");
    declare(catalog, RamDisk::Kind::littlefs, "littlefs");
    catalog.set_provider("fatfs");
    declare(catalog, RamDisk::Kind::fat, "fat");
}

}  // namespace espbench::suites
