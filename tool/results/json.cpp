#include "results/json.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "support/strings.hpp"

namespace espbench::results {
namespace {

constexpr int kMaxDepth = 32;

// Each record's members, said once for reading and for writing.

void members_of(auto& run, auto& member)
    requires std::same_as<std::remove_cvref_t<decltype(run)>, Run>
{
    member("target", run.target);
    member("evidence", run.evidence);
    member("source", run.source);
    member("model", run.model);
    member("processor", run.processor);
    member("cpu_mhz", run.cpu_mhz);
    member("started", run.started);
    member("sdk", run.sdk);
    member("compiler", run.compiler);
    member("optimization", run.optimization);
    member("profile", run.profile);
    member("build", run.build);
    member("clock_resolution", run.clock_resolution);
    member("heap_free", run.heap_free);
    member("heap_free_connected", run.heap_free_connected);
    member("libraries", run.libraries);
    member("accelerators", run.accelerators);
    member("accelerators_present", run.accelerators_present);
    member.as_json("options", run.options);
    member("link", run.link);
    member("notes", run.notes);
    member("complete", run.complete);
}

void members_of(auto& row, auto& member)
    requires std::same_as<std::remove_cvref_t<decltype(row)>, Row>
{
    member("id", row.id);
    member("provider", row.provider);
    member("variant", row.variant);
    member.traits(row);
    member("status", row.status);
    member("reason", row.reason);
    if (row.status == Outcome::ok) member("unit", row.unit);
    member("bytes", row.bytes);
    member("n", row.n);
    member("batch", row.batch);
    member("first", row.first);
    member("min", row.min);
    member("median", row.median);
    member("mean", row.mean);
    member("p95", row.p95);
    member("max", row.max);
    member("ci95", row.ci95);
    member("range", row.range);
    member("noisy", row.noisy);
    member("quoted", row.quoted);
    member("heap_peak", row.heap_peak);
    member("heap_peak_internal", row.heap_peak_internal);
    member("heap_peak_psram", row.heap_peak_psram);
    member("heap_largest", row.heap_largest);
    member("heap_kept", row.heap_kept);
    member("stack", row.stack);
    member("phases", row.phases);
    member("counters", row.counters);
    member("costs", row.costs);
    member("functions", row.functions);
    member.as_json("conditions", row.conditions);
    member("rounds", row.rounds);
    member("reference", row.reference);
    member("running", row.running);
    member("waits", row.waits);
    member("samples", row.samples);
}

std::string dump(const Json& json) {
    // A device's last words can be any bytes.
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void expect(bool condition, const char* complaint) {
    if (!condition) throw FormatError(complaint);
}

class Reader {
public:
    explicit Reader(const Json& object) : object_(object) {
        expect(object.is_object(), "it should be an object");
    }

    void operator()(const char* name, auto& value) {
        with_member(name, [&](const Json& json) { read(json, value); });
    }

    void as_json(const char* name, JsonMembers& members) {
        with_member(name, [&](const Json& json) { members = Reader(json).unread(); });
    }

    // A later release's role or parameter stays among the unknown members, so that it is kept and
    // the row is taken for no other.
    void traits(Row& row) {
        row.traits = traits_from_id(row.id);
        if (!object_.contains("role")) return;
        std::string text;
        JsonMembers parameters;
        (*this)("role", text);
        as_json("parameters", parameters);
        for (const auto& [name, value] : parameters) text += ' ' + name + '=' + plain_value(value);
        const Traits stated = parse_traits(text);
        row.traits = stated.role == Role::unstated ? Traits{.size = row.traits.size} : stated;
        if (stated.role == Role::unstated) known_.resize(known_.size() - 2);
    }

    void with_member(const char* name, const auto& use) {
        known_.emplace_back(name);
        const auto found = object_.find(name);
        if (found == object_.end() || found->is_null()) return;
        try {
            use(*found);
        } catch (const FormatError& error) {
            throw FormatError(fmt::format("\"{}\": {}", name, error.what()));
        }
    }

    [[nodiscard]] JsonMembers unread() const {
        JsonMembers members;
        for (const auto& [name, value] : object_.items()) {
            if (std::ranges::find(known_, name) == known_.end())
                members.emplace_back(name, dump(value));
        }
        return members;
    }

private:
    static void read(const Json& json, std::string& text) {
        expect(json.is_string(), "it should be text");
        text = json;
    }
    static void read(const Json& json, bool& flag) {
        expect(json.is_boolean(), "it should be true or false");
        flag = json;
    }
    static void read(const Json& json, double& number) {
        expect(json.is_number(), "it should be a number");
        number = json;
    }
    static void read(const Json& json, std::uint64_t& count) {
        expect(
            json.is_number() && json >= 0 && json < 1e18 && json == std::floor(json.get<double>()),
            "it should be a whole number, not negative");
        count = json;
    }
    template <class Enum>
    static void read_name(const Json& json, std::span<const std::string_view> names, Enum& value) {
        const auto found =
            std::ranges::find(names, json.is_string() ? json.get<std::string>() : "");
        if (found == names.end())
            throw FormatError(
                fmt::format("it should be {}", listed({names.begin(), names.end()}, "or")));
        value = static_cast<Enum>(found - names.begin());
    }
    static void read(const Json& json, Outcome& value) { read_name(json, kOutcomeNames, value); }
    static void read(const Json& json, Evidence& value) { read_name(json, kEvidenceNames, value); }
    static void read(const Json& json, Unit& value) { read_name(json, kUnitNames, value); }
    static void read(const Json& json, std::array<double, 2>& interval) {
        expect(json.is_array() && json.size() == 2, "it should be [low, high]");
        for (std::size_t i = 0; i < 2; ++i) read(json[i], interval[i]);
        expect(interval[0] >= 0 && interval[0] <= interval[1],
               "it should be [low, high], in that order and not negative");
    }
    static void read(const Json& json, FunctionCost& function) {
        Reader member(json);
        member("name", function.name);
        member("time", function.time);
        member("iram_saves", function.iram_saves);
        member("bytes", function.bytes);
        expect(!function.name.empty() && function.time >= 0 && function.iram_saves >= 0,
               R"(each needs a "name", and times that are not negative)");
    }
    template <class Value>
    static void read(const Json& json, std::optional<Value>& value) {
        read(json, value.emplace());
    }
    template <class Value>
    static void read(const Json& json, std::vector<Value>& values) {
        expect(json.is_array(), "it should be an array");
        for (const Json& item : json) read(item, values.emplace_back());
    }
    template <class Value>
    static void read(const Json& json, Named<Value>& values) {
        expect(json.is_object(), "it should be an object");
        for (const auto& [name, item] : json.items())
            read(item, values.emplace_back(name, Value{}).second);
    }

    const Json& object_;
    std::vector<std::string_view> known_;
};

// Leaves out what is empty.
class ObjectWriter {
public:
    template <class Value>
    void operator()(const char* name, const std::optional<Value>& value) {
        if (value) object_[name] = written(*value);
    }
    void operator()(const char* name, const std::ranges::range auto& value) {
        if (!value.empty()) object_[name] = written(value);
    }
    void operator()(const char* name, bool flag) { object_[name] = flag; }
    template <class Enum>
        requires std::is_enum_v<Enum>
    void operator()(const char* name, Enum value) {
        object_[name] = name_of(value);
    }
    void traits(const Row& row) {
        if (row.traits.role == Role::unstated) return;
        (*this)("role", row.traits.role);
        for (const auto& [name, word] : Traits::words()) {
            if (!(row.traits.*word).empty())
                object_["parameters"][std::string(name)] = row.traits.*word;
        }
        if (row.traits.size != 0) object_["parameters"]["size"] = row.traits.size;
    }

    void as_json(const char* name, const JsonMembers& members) {
        for (const auto& [key, text] : members) object_[name][key] = Json::parse(text);
    }

    std::string finish(const JsonMembers& unknown) {
        for (const auto& [key, text] : unknown) object_[key] = Json::parse(text);
        return dump(object_);
    }

private:
    static Json written(const auto& value) { return value; }
    static Json written(double number) {
        const bool is_whole = number == std::floor(number) && std::abs(number) < 1e15;
        return is_whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
    }
    static Json written(const std::ranges::range auto& numbers)
        requires std::same_as<std::ranges::range_value_t<decltype(numbers)>, double>
    {
        Json array = Json::array();
        for (const double number : numbers) array.push_back(written(number));
        return array;
    }
    static Json written(const std::vector<FunctionCost>& functions) {
        Json array = Json::array();
        for (const FunctionCost& function : functions) {
            Json object{{"name", function.name}, {"time", written(function.time)}};
            if (function.iram_saves > 0) object["iram_saves"] = written(function.iram_saves);
            if (function.bytes > 0) object["bytes"] = function.bytes;
            array.push_back(std::move(object));
        }
        return array;
    }
    template <class Value>
    static Json written(const Named<Value>& values) {
        Json object = Json::object();
        for (const auto& [name, value] : values) object[name] = written(value);
        return object;
    }

    Json object_ = Json::object();
};

template <class Record>
Record read_record(const Json& json) {
    Record record;
    Reader reader(json);
    members_of(record, reader);
    record.unknown = reader.unread();
    return record;
}

std::string write_record(const auto& record) {
    ObjectWriter writer;
    members_of(record, writer);
    return writer.finish(record.unknown);
}

void read_rows(const Json& list, std::vector<Row>& rows) {
    expect(list.is_array(), "it should be an array");
    for (const Json& row : list) {
        try {
            rows.push_back(row_from_json(row));
        } catch (const FormatError& error) {
            throw FormatError(fmt::format("row {}: {}", rows.size() + 1, error.what()));
        }
    }
}

}  // namespace

Json parse_json(std::string_view text) {
    try {
        return Json::parse(text, [](int depth, Json::parse_event_t event, const Json& /*value*/) {
            const bool opens = event == Json::parse_event_t::object_start ||
                               event == Json::parse_event_t::array_start;
            expect(!opens || depth < kMaxDepth, "its JSON is nested more than 32 deep");
            return true;
        });
    } catch (const Json::exception& error) {
        std::string_view message = error.what();
        take_until(message, ' ');  // The library's own name for the error.
        throw FormatError(fmt::format("it is cut short, or is not JSON: {:.200}", message));
    }
}

Run run_from_json(const Json& json) {
    auto run = read_record<Run>(json);
    expect(!run.target.empty() && json.contains("evidence") && json.at("evidence").is_string(),
           R"(it needs a "target" and an "evidence")");
    return run;
}

Row row_from_json(const Json& json) {
    auto row = read_record<Row>(json);
    expect(!row.id.empty() && json.contains("status") && !json.at("status").is_null(),
           R"(it needs an "id" and a "status")");
    expect(row.status != Outcome::ok ||
               (row.median >= 0.0 && json.contains("unit") && json.at("unit").is_string()),
           R"(it is ok, so it needs a "unit" and a "median" that is not negative)");
    return row;
}

ResultFile from_json_text(std::string_view text) {
    const Json json = parse_json(text);
    expect(json.contains("format") && json.at("format") == kResultFormat,
           "it is JSON, but not espbench's results");
    const auto has = [&](const char* name) {
        return json.contains(name) && !json.at(name).is_null();
    };
    expect(has("version") && has("run") && has("results"),
           R"(it needs a "version", a "run" and "results")");
    Reader reader(json);
    std::string format;
    std::uint64_t version = 0;
    reader("format", format);
    reader("version", version);
    if (version != kResultVersion) {
        throw FormatError(fmt::format(
            "its version is {}, and this release reads version {}; try a newer espbench", version,
            kResultVersion));
    }
    ResultFile file;
    reader.with_member("run", [&](const Json& run) { file.run = run_from_json(run); });
    expect(!file.run.target.empty(), R"(its "run" is empty)");
    reader.with_member("results", [&](const Json& rows) { read_rows(rows, file.rows); });
    file.unknown = reader.unread();
    return file;
}

std::string to_json_text(const ResultFile& file) {
    std::string text = fmt::format("{{\n\"format\": \"{}\",\n\"version\": {},\n\"run\": {},\n",
                                   kResultFormat, kResultVersion, write_record(file.run));
    for (const auto& [name, value] : file.unknown)
        text += fmt::format("{}: {},\n", dump(name), value);
    text += "\"results\": [";
    const char* separator = "\n";
    for (const Row& row : file.rows) text += std::exchange(separator, ",\n") + write_record(row);
    return text + "\n]\n}\n";
}

std::string to_json_text(const Row& row) {
    return write_record(row);
}

std::string plain_value(const std::string& json_text) {
    return json_text.starts_with('"') ? Json::parse(json_text).get<std::string>() : json_text;
}

}  // namespace espbench::results
