#include "storage/database.hpp"

#include "storage/sqlite/files.hpp"

// A weak reference takes nothing from an archive, so provider.cmake has the linker ask for this.
extern "C" const char espbench_with_sqlite = 0;

namespace espbench::storage {
namespace {

Status check(int code, const char* step, int wanted = SQLITE_OK) {
    if (code == wanted) return {};
    return code == SQLITE_NOMEM ? out_of_memory(step) : failure(step, sqlite3_errstr(code), code);
}

using Statement = FreedBy<sqlite3_stmt, sqlite3_finalize>;

class Sqlite final : public Database {
public:
    Status set_up(Volume& volume) {
        constexpr const char* kStarting = "opening the database";
        sqlite3* connection = nullptr;
        const int code =
            sqlite3_open_v2("log", &connection, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE,
                            sqlite::files_of(volume).zName);
        connection_.reset(connection);
        EB_TRY(check(code, kStarting));
        EB_TRY(check(sqlite3_exec(connection,
                                  "CREATE TABLE IF NOT EXISTS readings"
                                  "(id INTEGER PRIMARY KEY, time INTEGER, value REAL)",
                                  nullptr, nullptr, nullptr),
                     kStarting));
        for (const auto& [statement, text] :
             {std::pair{&begin_, "BEGIN"},
              {&commit_, "COMMIT"},
              {&insert_, "INSERT INTO readings VALUES(?, ?, ?)"},
              {&select_, "SELECT * FROM readings WHERE id >= ? ORDER BY id"}}) {
            sqlite3_stmt* prepared = nullptr;
            EB_TRY(check(sqlite3_prepare_v2(connection, text, -1, &prepared, nullptr), kStarting));
            statement->reset(prepared);
        }
        return {};
    }

    Status begin() override { return run(begin_, "beginning a transaction"); }
    Status commit() override { return run(commit_, "committing"); }
    Status insert(const Reading& reading) override {
        sqlite3_bind_int(insert_.get(), 1, reading.id);
        sqlite3_bind_int64(insert_.get(), 2, reading.time);
        sqlite3_bind_double(insert_.get(), 3, reading.value);
        return run(insert_, "inserting");
    }
    Status select(std::int32_t first_id, std::span<Reading> out) override {
        const FreedBy<sqlite3_stmt, sqlite3_reset> rows(select_.get());
        sqlite3_bind_int(rows.get(), 1, first_id);
        for (Reading& reading : out) {
            EB_TRY(check(sqlite3_step(rows.get()), "selecting", SQLITE_ROW));
            reading = {sqlite3_column_int(rows.get(), 0), sqlite3_column_int64(rows.get(), 1),
                       sqlite3_column_double(rows.get(), 2)};
        }
        return {};
    }
    [[nodiscard]] const char* name() const override { return "SQLite " SQLITE_VERSION; }

private:
    static Status run(const Statement& statement, const char* step) {
        const int code = sqlite3_step(statement.get());
        sqlite3_reset(statement.get());
        return check(code, step, SQLITE_DONE);
    }

    FreedBy<sqlite3, sqlite3_close> connection_;
    Statement begin_;
    Statement commit_;
    Statement insert_;
    Statement select_;
};

}  // namespace

Result<Owned<Database>> open_database(Volume& volume) {
    return make_set_up<Sqlite>(volume);
}

}  // namespace espbench::storage
