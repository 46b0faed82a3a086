// SQLite on FAT, on the flash in RAM.
#include "storage/database.hpp"

#include "suites/storage/content.hpp"
#include "suites/storage/families.hpp"
#include "suites/storage/ram_disk.hpp"

namespace espbench::suites {
namespace {

using storage::Reading;

constexpr std::int32_t kStoredRows = 1000;  // More than SQLite's cache holds.
constexpr std::int32_t kHundred = 100;

Reading reading_of(std::int32_t id) {
    return {id, 1'800'000'000 + 60 * std::int64_t{id}, 20.01 + id % 97 / 8.0};
}

class Table {
public:
    explicit Table(Bench& bench) : bench_(bench) {}

    Status set_up() {
        EB_TRY(disk_.set_up());
        found_ = EB_TRY(Array<Reading>::zeroed(kHundred));
        EB_TRY(renew());
        bench_.probe().note("database", database_->name());
        return {};
    }

    // An operation is one row. A batch is a transaction of a hundred.
    Status measure_insert(bool is_batched) {
        const std::int32_t rows = is_batched ? kHundred : 10;
        return disk_.measure(bench_,
                             {
                                 .before = [&] { return renew(); },
                                 .operation = [&] { return insert(kStoredRows, rows, is_batched); },
                                 .check = [&]() -> Status {
                                     EB_TRY(reopen());
                                     for (std::int32_t id = 0; id < kStoredRows + rows; ++id) {
                                         EB_TRY(database_->select(id, found_.first(1)));
                                         EB_TRY(check_found(0, id));
                                     }
                                     return {};
                                 },
                                 .operations = static_cast<std::uint32_t>(rows),
                             });
    }

    Status measure_select(bool scans) {
        const Shuffle order(kStoredRows);
        const Array<std::int32_t> ids = EB_TRY(Array<std::int32_t>::zeroed(kHundred));
        for (std::uint32_t i = 0; i < ids.size(); ++i)
            ids[i] = static_cast<std::int32_t>(scans ? kStoredRows / 2 + i : order.block_at(i));
        bench_.probe().note("cache", "SQLite's 4 pages, emptied before each sample");
        return disk_.measure(bench_, {
                                         .before = [&] { return reopen(); },
                                         .operation = [&]() -> Status {
                                             if (scans) return database_->select(ids[0], found_);
                                             for (std::size_t i = 0; i < ids.size(); ++i)
                                                 EB_TRY(database_->select(ids[i], {&found_[i], 1}));
                                             return {};
                                         },
                                         .check = [&]() -> Status {
                                             for (std::size_t i = 0; i < ids.size(); ++i)
                                                 EB_TRY(check_found(i, ids[i]));
                                             return {};
                                         },
                                         .operations = scans ? 1U : kHundred,
                                     });
    }

private:
    Status reopen() {
        database_ = nullptr;
        EB_TRY(disk_.mount());
        database_ = EB_TRY(storage::open_database(disk_.volume()));
        return {};
    }
    Status renew() {
        database_ = nullptr;
        EB_TRY(disk_.renew());
        EB_TRY(reopen());
        return insert(0, kStoredRows, true);
    }
    Status insert(std::int32_t first, std::int32_t rows, bool is_batched) {
        if (is_batched) EB_TRY(database_->begin());
        for (std::int32_t id = first; id < first + rows; ++id)
            EB_TRY(database_->insert(reading_of(id)));
        return is_batched ? database_->commit() : Status{};
    }
    Status check_found(std::size_t index, std::int32_t id) {
        return require(std::exchange(found_[index], {}) == reading_of(id), kChecking,
                       "a row is not what was inserted");
    }

    Bench& bench_;
    RamDisk disk_{RamDisk::Kind::fat};
    Array<Reading> found_;
    Owned<storage::Database> database_;
};

Status measure_table(Bench& bench, const Traits& traits) {
    if (storage::open_database == nullptr) {
        return unsupported(
            "SQLite is optional: run 'make build PROVIDERS=sqlite', or for a board build with "
            "firmware/sdkconfig.sqlite");
    }
    Table table(bench);
    EB_TRY(table.set_up());
    return traits.action == "insert" ? table.measure_insert(traits.mode == "batched")
                                     : table.measure_select(traits.action == "scan");
}

}  // namespace

void database_cases(Catalog& catalog) {
    catalog.set_provider("sqlite");
    const auto add = [&](std::string_view name, std::string_view action, std::string_view mode) {
        const Traits traits{
            .role = Role::storage, .protocol = "sqlite", .action = action, .mode = mode};
        catalog.add(CaseId("storage.sqlite.", name), traits, Effort::on_request,
                    [&](Bench& bench) { return measure_table(bench, traits); });
    };
    add("insert", "insert", "");
    add("insert-batched", "insert", "batched");
    add("select-by-key", "select", "");
    add("scan-100", "scan", "");
}

}  // namespace espbench::suites
