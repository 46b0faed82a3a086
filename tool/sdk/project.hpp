// A user's ESP-IDF project on one chip. What its sdkconfig leaves out has ESP-IDF's default.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "results/chips.hpp"
#include "sdk/flash_bus.hpp"
#include "sdk/options.hpp"
#include "sdk/project_file.hpp"
#include "sdk/sdkconfig.hpp"

namespace espbench::sdk {

// What ESP-IDF's Wi-Fi driver takes for one TCP segment.
inline constexpr std::uint64_t kPacketBufferBytes = 1600;

// What of a project decides its speed.
struct Setup {
    const results::Chip* chip = nullptr;
    double cpu_mhz = 0;
    std::string optimization = "-Og";
    bool has_fixed_point_tables = false;
    bool keeps_small_products = false;  // Off the MPI unit, as mbedtls_tuning does.
    bool has_tls13 = true;
    bool is_work_of_mbedtls4 = false;  // What is priced ran on Mbed TLS 4, and not on 3.6.
    std::set<std::string, std::less<>> units{};  // The accelerators in use.
    // Whether what is too large for the MPI unit, or unknown to the ECC unit, runs in software.
    bool mpi_falls_back = true;
    bool ecc_falls_back = true;
    Version idf = assumed_version();
    FlashBus flash{};
    // The packets that TCP can hold.
    unsigned segments_to_send = 0;
    unsigned segments_to_receive = 0;
};

// The command line's say, which wins over the file's. What is empty or 0 has none.
struct ProjectOptions {
    std::string sdkconfig{};
    std::string accelerators{};
    unsigned cpu_mhz = 0;
    std::string optimization{};
    std::optional<Version> idf{};  // Else the file's, or the assumed one.
    // Set for espbench's own firmware, which has its defaults under the file. It may be empty.
    std::optional<std::string> profile{};
};

class Project {
public:
    // With no `chip`, it is the file's. Throws BadInput for an unknown chip, one that the stated
    // version does not support, a bad file, or a clock or unit that the chip lacks.
    static Project open(std::string_view chip, const ProjectOptions& options);

    [[nodiscard]] const results::Chip& chip() const { return *chip_; }
    [[nodiscard]] Version idf() const { return idf_; }
    // Neither the file nor the command line told the version.
    [[nodiscard]] bool idf_is_assumed() const { return idf_is_assumed_; }
    // Whether an sdkconfig of this version and chip has a say in the option.
    [[nodiscard]] bool has(std::string_view option) const;
    // Options are those of the table, by name. One is off while another that it depends on is.
    [[nodiscard]] bool is_on(std::string_view option) const;
    // Those that must be turned on for `option` to be, itself last. "!NAME" must be turned off.
    [[nodiscard]] std::vector<std::string> missing_for(std::string_view name) const;
    [[nodiscard]] unsigned number(std::string_view option) const;
    // Of any option, also one that the table lacks.
    [[nodiscard]] std::optional<std::string> value(std::string_view option) const {
        return settings_.value(option);
    }
    [[nodiscard]] const std::vector<Option>& options() const { return options_; }
    // With all that it needs. None if this version or chip cannot have it.
    [[nodiscard]] std::optional<std::vector<std::string>> lines_to_turn_on(
        std::string_view option) const;

    // Under this version's own name for the option: "CONFIG_ESP_TASK_WDT=n".
    [[nodiscard]] std::string line_for(std::string_view option, std::string_view value) const;
    [[nodiscard]] std::string clock_line(unsigned mhz) const;
    // As if the lines ended the user's file, except that they also win over the command line.
    [[nodiscard]] Project with_lines(const std::vector<std::string>& lines) const;

    // The option that sets the length of the record buffer for "IN" or "OUT".
    [[nodiscard]] std::string buffer_option(std::string_view direction) const;
    [[nodiscard]] Setup setup() const;
    // How many packets can wait for a socket to read them.
    [[nodiscard]] unsigned tcp_mailbox() const;
    // Sentences on what the file asks for and the figures do not follow.
    [[nodiscard]] std::vector<std::string> caveats() const;

private:
    // ESP-IDF's defaults.
    Project(const results::Chip& chip, Version idf);

    [[nodiscard]] Sdkconfig settings_from(const ProjectFile& file) const;
    [[nodiscard]] Sdkconfig with_absent_ones_off(const Sdkconfig& header) const;
    void apply(const Sdkconfig& changes);
    void settle_choice(std::string_view choice);
    void obey(const ProjectOptions& options, const Sdkconfig& users);

    [[nodiscard]] bool is_set(const Option& option) const;
    [[nodiscard]] std::string way_to_turn_off(const Option& option) const;
    [[nodiscard]] unsigned asked_mhz() const;
    [[nodiscard]] std::string_view level() const;

    const results::Chip* chip_;
    Version idf_{};
    bool idf_is_assumed_ = false;
    std::vector<Option> options_;
    Sdkconfig settings_;                     // It has a value for each of those.
    std::string_view commanded_level_;       // The command line's, if it names one.
    std::vector<std::string> file_caveats_;  // On how the file was read.
};

}  // namespace espbench::sdk
