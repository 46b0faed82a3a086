#include "sdk/project.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "core/text.hpp"
#include "sdk/caveats.hpp"
#include "sdk/component.hpp"
#include "sdk/recipe.hpp"
#include "support/errors.hpp"
#include "support/strings.hpp"

namespace espbench::sdk {
namespace {

// A full sdkconfig repeats settings under their old names, and ESP-IDF then reads only the new.
Sdkconfig with_new_names(const Sdkconfig& written, const std::vector<Option>& options) {
    Sdkconfig renamed;
    for (const auto& [name, value] : written.settings()) {
        const auto heir = std::ranges::find_if(options, [&old = name](const Option& option) {
            return option.called == old || std::ranges::count(option.old_names, old) != 0;
        });
        if (heir == options.end()) {
            renamed.set(name, value);
        } else if (name == heir->called ||
                   !written.value(heir->called.empty() ? heir->name : heir->called)) {
            renamed.set(heir->name, value);
        }
    }
    return renamed;
}

// Under its older names too: ESP32S3_DEFAULT_CPU_FREQ_240.
std::optional<unsigned> clock_named_by(const std::string& option) {
    if (option.find("_DEFAULT_CPU_FREQ_") == std::string::npos) return std::nullopt;
    return parse_number<unsigned>(option.substr(option.rfind('_') + 1));
}

// A whole sdkconfig also states what its own chip has by default, which another chip would not
// have.
Sdkconfig carried_over(const Sdkconfig& written, const std::vector<Option>& theirs,
                       unsigned their_mhz, const std::vector<Option>& ours) {
    Sdkconfig kept;
    for (const auto& [name, value] : written.settings()) {
        if (clock_named_by(name) == their_mhz) continue;
        const auto option = std::ranges::find(theirs, name, &Option::name);
        const bool is_their_default = option != theirs.end() && option->value == value &&
                                      find_option(ours, name).value != value;
        if (!is_their_default && !name.starts_with("ESPTOOLPY_FLASH")) kept.set(name, value);
    }
    return kept;
}

bool can_run_at(const results::Chip& chip, unsigned mhz) {
    return mhz != 0 && std::ranges::count(chip.clocks_mhz, mhz) != 0;
}

// Every line of any other file would be ignored, and the answer would be that of the defaults.
void require_known_option(const ProjectFile& file, const std::string& path) {
    static const std::vector<Option> options = known_options();
    const Sdkconfig renamed = with_new_names(file.settings, options);
    const auto is_known = [](const auto& setting) {
        const std::string& name = setting.first;
        return std::ranges::count(options, name, &Option::name) != 0 || is_unfollowed(name) ||
               name.starts_with(kComponentPrefix) || name.starts_with("ESPTOOLPY_FLASH") ||
               name.find("_DEFAULT_CPU_FREQ_") != std::string::npos ||
               name.find("_INSTRUCTION_CACHE_") != std::string::npos;
    };
    if (file.idf || !file.chip.empty() || std::ranges::any_of(renamed.settings(), is_known)) return;
    throw BadInput(fmt::format(
        "'{}' sets no option that espbench knows. Give your project's whole sdkconfig, or leave "
        "out --sdkconfig for ESP-IDF's defaults.",
        path));
}

}  // namespace

Project Project::open(std::string_view chip, const ProjectOptions& options) {
    ProjectFile file;
    if (!options.sdkconfig.empty()) {
        file = ProjectFile::read(options.sdkconfig);
        require_known_option(file, options.sdkconfig);
    }
    if (chip.empty() && file.chip.empty())
        throw BadInput("name a chip with --chip, or give an --sdkconfig that names one.");
    Project project(results::find_chip(chip.empty() ? printable(file.chip) : std::string(chip)),
                    options.idf.value_or(file.idf.value_or(assumed_version())));
    require_support(project.idf_, project.chip());
    project.idf_is_assumed_ = !options.idf && !file.idf;
    project.obey(options, project.settings_from(file));
    project.file_caveats_ = caveats_on_file(file, project, options.idf.has_value());
    return project;
}

Project::Project(const results::Chip& chip, Version idf)
    : chip_(&chip), idf_(idf), options_(known_options(idf, chip.name)) {
    for (Option& option : options_) {
        if (!option.unit.empty() && !chip.has(option.unit)) {
            option.is_fixed = true;
            option.value = "n";
        }
        settings_.set(option.name, option.value);
    }
}

Sdkconfig Project::settings_from(const ProjectFile& file) const {
    const results::Chip* named = results::chip_if_known(file.chip);
    const Project writer(named != nullptr ? *named : *chip_, file.idf.value_or(idf_));
    Sdkconfig users = with_new_names(file.settings, writer.options_);
    if (file.is_header && file.is_whole) users = writer.with_absent_ones_off(users);
    for (const Option& option : options_) {
        if (!option.implies.empty() && users.is_on(option.name) && !users.value(option.implies))
            users.set(option.implies, "y");
    }
    if (file.chip.empty() || file.chip == chip_->name) return users;
    return carried_over(users, known_options(idf_, file.chip),
                        named != nullptr ? named->default_mhz : 0, options_);
}

// An option whose needs are not met is absent from an sdkconfig too, and keeps its default for when
// they are.
Sdkconfig Project::with_absent_ones_off(const Sdkconfig& header) const {
    const auto is_absent = [&](const Option& option) {
        return option.is_bool() && !option.is_fixed && !header.value(option.name);
    };
    Project built = *this;
    for (const Option& option : options_) {
        if (is_absent(option)) built.settings_.set(option.name, "n");
    }
    built.apply(header);
    const auto is_met = [&](std::string_view need) { return built.is_on(need); };
    Sdkconfig completed = header;
    for (const Option& option : options_) {
        if (is_absent(option) && std::ranges::all_of(option.needs, is_met))
            completed.set(option.name, "n");
    }
    return completed;
}

void Project::obey(const ProjectOptions& options, const Sdkconfig& users) {
    const Recipe recipe{options.cpu_mhz, options.accelerators, options.profile.value_or("")};
    apply(options.profile ? recipe.asked_with(users) : users);
    apply(recipe.choices());
    for (const Option& option : recipe.named_units()) {
        if (!chip_->has(option.unit))
            throw BadInput(fmt::format("the {} has no {} accelerator.", chip_->name, option.unit));
        if (option.unit == "gcm" && !is_on(option.name))
            throw BadInput("the gcm accelerator works only together with aes.");
    }
    if (options.cpu_mhz != 0 && !can_run_at(*chip_, options.cpu_mhz)) {
        std::vector<unsigned> clocks(chip_->clocks_mhz.begin(), chip_->clocks_mhz.end());
        std::erase(clocks, 0U);
        throw BadInput(fmt::format("the {} cannot run at {} MHz. Try one of: {}.", chip_->name,
                                   options.cpu_mhz, fmt::join(clocks, ", ")));
    }
    for (const Option& option : options_) {
        if (option.level == options.optimization) commanded_level_ = option.level;
    }
}

void Project::apply(const Sdkconfig& changes) {
    settings_.overlay(changes);
    std::set<std::string_view> choices;
    for (const Option& option : options_) {
        if (option.is_fixed) settings_.set(option.name, option.value);
        if (!option.choice.empty()) choices.insert(option.choice);
    }
    for (const std::string_view choice : choices) settle_choice(choice);
}

// Leaves on only the last of its options that was turned on.
void Project::settle_choice(std::string_view choice) {
    std::vector<std::string_view> members;
    for (const Option& option : options_) {
        if (option.choice == choice) members.push_back(option.name);
    }
    std::string last;
    for (const auto& [name, value] : settings_.settings()) {
        if (value == "y" && std::ranges::count(members, name) != 0) last = name;
    }
    for (const std::string_view name : members) {
        if (name != last) settings_.set(name, "n");
    }
}

bool Project::has(std::string_view option) const {
    return !find_option(options_, option).is_fixed;
}

bool Project::is_on(std::string_view option) const {
    return missing_for(option).empty();
}

// A choice falls back to its default while no other of its options is on.
bool Project::is_set(const Option& option) const {
    if (settings_.is_on(option.name)) return true;
    return !option.choice.empty() && option.value == "y" &&
           std::ranges::none_of(options_, [&](const Option& other) {
               return other.choice == option.choice && &other != &option && is_on(other.name);
           });
}

// Kconfig leaves an option of a choice only for another.
std::string Project::way_to_turn_off(const Option& option) const {
    for (const Option& other : options_) {
        if (!option.choice.empty() && other.choice == option.choice && other.value == "y" &&
            &other != &option)
            return std::string(other.name);
    }
    return fmt::format("!{}", option.name);
}

std::vector<std::string> Project::missing_for(std::string_view name) const {
    if (name.starts_with('!')) {
        if (!is_on(name.substr(1))) return {};
        return {way_to_turn_off(find_option(options_, name.substr(1)))};
    }
    const Option& option = find_option(options_, name);
    const auto is_on_here = [this](std::string_view other) { return is_on(other); };
    if (!option.selected_by.empty() && std::ranges::all_of(option.selected_by, is_on_here))
        return {};
    std::vector<std::string> missing;
    for (const std::string_view need : option.needs) {
        for (std::string& other : missing_for(need)) {
            if (std::ranges::count(missing, other) == 0) missing.push_back(std::move(other));
        }
    }
    if (!is_set(option)) missing.emplace_back(name);
    return missing;
}

unsigned Project::number(std::string_view option) const {
    const std::string text = settings_.value(find_option(options_, option).name).value_or("");
    if (const auto number = parse_number<unsigned>(text)) return *number;
    throw BadInput(fmt::format("CONFIG_{} should be a decimal number, and is {}.", option, text));
}

std::optional<std::vector<std::string>> Project::lines_to_turn_on(std::string_view option) const {
    std::vector<std::string> lines;
    for (const std::string& missing : missing_for(option)) {
        const bool must_go = missing.starts_with('!');
        const std::string name = missing.substr(must_go ? 1 : 0);
        if (has(name)) lines.push_back(line_for(name, must_go ? "n" : "y"));
    }
    if (!with_lines(lines).is_on(option)) return std::nullopt;
    return lines;
}

std::string Project::line_for(std::string_view option, std::string_view value) const {
    const Option& known = find_option(options_, option);
    return fmt::format("CONFIG_{}={}", known.called.empty() ? known.name : known.called, value);
}

std::string Project::clock_line(unsigned mhz) const {
    if (idf_ >= Version{5, 0, 0}) return fmt::format("CONFIG_ESP_DEFAULT_CPU_FREQ_MHZ_{}=y", mhz);
    std::string chip(chip_->name);
    for (char& letter : chip) letter = static_cast<char>(std::toupper(letter));
    return fmt::format("CONFIG_{}_DEFAULT_CPU_FREQ_{}=y", chip, mhz);
}

Project Project::with_lines(const std::vector<std::string>& lines) const {
    const Sdkconfig changes = with_new_names(
        Sdkconfig::parse(fmt::to_string(fmt::join(lines, "\n")), "a change"), options_);
    Project changed = *this;
    changed.apply(changes);
    for (const Option& option : options_) {
        if (!option.level.empty() && changes.is_on(option.name)) changed.commanded_level_ = {};
    }
    return changed;
}

std::string Project::buffer_option(std::string_view direction) const {
    return fmt::format("MBEDTLS_SSL_{}_CONTENT_LEN",
                       is_on("MBEDTLS_ASYMMETRIC_CONTENT_LEN") ? direction : "MAX");
}

// The last of a choice wins. ESP-IDF derives the number from the choice, and ignores one that a
// file gives.
unsigned Project::asked_mhz() const {
    for (const auto& [option, value] : settings_.settings() | std::views::reverse) {
        const auto named = clock_named_by(option);
        if (named && value == "y") return *named;
    }
    return 0;
}

// Mbed TLS's own level follows the project's in the table, and wins.
std::string_view Project::level() const {
    if (!commanded_level_.empty()) return commanded_level_;
    std::string_view level;
    for (const Option& option : options_) {
        if (!option.level.empty() && is_on(option.name)) level = option.level;
    }
    return level;
}

unsigned Project::tcp_mailbox() const {
    return parse_number<unsigned>(value("LWIP_TCP_RECVMBOX_SIZE").value_or("")).value_or(6);
}

Setup Project::setup() const {
    // lwIP drops what finds the mailbox full, and queues some of what follows. 0 is no limit.
    const unsigned out_of_order =
        parse_number<unsigned>(value("LWIP_TCP_OOSEQ_MAX_PBUFS").value_or(""))
            .value_or(value("SPIRAM_TRY_ALLOCATE_WIFI_LWIP") == "y" ? 0 : 4);
    const unsigned mhz = can_run_at(*chip_, asked_mhz()) ? asked_mhz() : chip_->default_mhz;
    const auto segments_in = [&](const char* window) {
        return number(window) / std::max(number("LWIP_TCP_MSS"), 1U);
    };
    // Mbed TLS 2 computes its tables in RAM, anew for each connection.
    const bool has_tables = is_on("MBEDTLS_ECP_FIXED_POINT_OPTIM") && mbedtls_version(idf_)[0] >= 3;
    Setup setup{
        .chip = chip_,
        .cpu_mhz = static_cast<double>(mhz),
        .optimization = std::string(level()),
        .has_fixed_point_tables = has_tables,
        .keeps_small_products = has_hook(*this, "SMALL_PRODUCTS"),
        .has_tls13 = is_on("MBEDTLS_SSL_PROTO_TLS1_3"),
        .mpi_falls_back = is_on("MBEDTLS_LARGE_KEY_SOFTWARE_MPI"),
        .ecc_falls_back = is_on("MBEDTLS_ECC_OTHER_CURVES_SOFT_FALLBACK"),
        .idf = idf_,
        .flash = flash_bus_of(settings_, *chip_),
        .segments_to_send = segments_in("LWIP_TCP_SND_BUF_DEFAULT"),
        .segments_to_receive = std::min(segments_in("LWIP_TCP_WND_DEFAULT"),
                                        out_of_order == 0 ? ~0U : tcp_mailbox() + out_of_order)};
    for (const Option& option : options_) {
        if (!option.unit.empty() && is_on(option.name)) setup.units.emplace(option.unit);
    }
    return setup;
}

std::vector<std::string> Project::caveats() const {
    std::vector<std::string> caveats;
    if (asked_mhz() != 0 && !can_run_at(*chip_, asked_mhz())) {
        caveats.push_back(fmt::format("The {} cannot run at {} MHz, so it has its default, {} MHz.",
                                      chip_->name, asked_mhz(), chip_->default_mhz));
    }
    for (const auto& more : {file_caveats_, caveats_on_build(*this)})
        caveats.insert(caveats.end(), more.begin(), more.end());
    return caveats;
}

}  // namespace espbench::sdk
