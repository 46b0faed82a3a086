#include "console/result_commands.hpp"

#include <algorithm>

#include "console/case_commands.hpp"
#include "console/plain_report.hpp"
#include "console/records.hpp"
#include "core/filter.hpp"
#include "core/wall_time.hpp"
#include "suites/wifi/station.hpp"

namespace espbench::console {
namespace {

void for_each_row(const Session& session, FunctionRef<void(const Case&, const Row&)> visit) {
    Row row;
    walk(session.suites, [&](const Case& subject) {
        if (session.table.get(subject.ordinal, row)) visit(subject, row);
    });
}

void export_json(Session& session) {
    JsonWriter json(session.out);
    json.object([&] {
        json.member("format", kResultFormat);
        json.member("version", kResultVersion);
        json.break_line();
        json.key("run").object([&] {
            write_target_members(json);
            const auto station = suites::wifi::Station::of_this_device();
            if (const auto heap = station ? (*station)->free_heap_when_joined() : std::nullopt)
                json.member("heap_free_connected", *heap);
            if (is_plausible_time(session.started))
                json.member("started", format_utc(session.started));
            json.member("complete", session.complete);
        });
        json.break_line();
        json.key("results").array([&] {
            for_each_row(session, [&](const Case& subject, const Row& row) {
                json.break_line();
                write_row(json, subject, row, {});
            });
        });
    });
    session.out.print('\n');
}

}  // namespace

void report(Session& session, Words filters) {
    if (!check_filters(session, filters)) return;
    if (session.table.size() == 0) {
        return session.out.print("Nothing has been measured yet. Try 'crypto hash'.\n");
    }
    PlainReport table(session.out);
    for_each_row(session, [&](const Case& subject, const Row& row) {
        const auto is_match = [&](std::string_view filter) { return matches(filter, subject.id); };
        if (filters.empty() || std::ranges::any_of(filters, is_match)) table.add(subject, row);
    });
    table.finish();
}

void export_results(Session& session, Words format) {
    if (equals_ignoring_case(format[0], "json")) return export_json(session);
    if (!equals_ignoring_case(format[0], "csv")) {
        return session.out.print("error: unknown format '", format[0], "'. Try json or csv.\n");
    }
    write_csv_header(session.out);
    for_each_row(session, [&](const Case& subject, const Row& row) {
        write_csv_row(session.out, subject, row);
    });
}

void reset(Session& session, Words /*none*/) {
    session.table.clear();
    session.started = 0;
    session.complete = true;
    session.out.print("The table of results is empty.\n");
}

}  // namespace espbench::console
