#include "sdk/own_program.hpp"

#include <set>

#include <fmt/format.h>

#include "core/frame.hpp"
#include "core/text.hpp"
#include "link/channel.hpp"
#include "sdk/prerequisites.hpp"
#include "sdk/rv32_build.hpp"
#include "sdk/source_tree.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/os.hpp"
#include "support/programs.hpp"

namespace espbench::sdk {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kLargestGeneratedFile = 1U << 20U;

// espbench's share of the program, which all projects take from one build (cmake/parts.cmake).
struct Parts {
    fs::path folder;
    std::string name;
    std::vector<std::string> configure_command;

    // Returns the file that hands them to a project.
    [[nodiscard]] fs::path configure() const {
        fs::path cache = folder / "parts" / (name + "-cache.cmake");
        fs::create_directories(folder);
        const os::FolderLock lock(folder, kBuildPatience);
        if (!fs::exists(cache)) run(configure_command);
        return cache;
    }

    void build() const {
        const os::FolderLock lock(folder, kBuildPatience);
        run({"cmake", "--build", folder.string(), "--target", "parts-" + name});
    }

    void run(const std::vector<std::string>& command) const {
        run_build_step("espbench's part of the program", command,
                       folder / ("parts-" + name + ".log"));
    }
};

// The build that made the tool has them all. An installed tool has no such folder.
Parts host_parts() {
    link::require_linux_port();
    const fs::path own_build = os::own_executable().parent_path().parent_path();
    if (fs::exists(own_build / "CMakeCache.txt"))
        return {own_build, "host", {"cmake", own_build.string()}};
    require_host_compiler();
    const fs::path folder =
        os::cache_folder() / fmt::format("host-{:08x}", crc32(source_identity()));
    return {folder,
            "host",
            {"cmake", "-GNinja", "-S" + source_tree().string(), "-B" + folder.string(),
             "-DESPBENCH_TOOL=OFF"}};
}

// Without the progress of CMake and Ninja, and the command line of what failed.
std::string diagnostics_in(std::string_view output) {
    std::string kept;
    while (!output.empty()) {
        const std::string_view line = take_until(output, '\n');
        if (line.starts_with("FAILED: ")) {
            take_until(output, '\n');
        } else if (!line.starts_with('[') && !line.starts_with("-- ") &&
                   !line.starts_with("ninja: build stopped") &&
                   !line.starts_with("loading initial cache")) {
            kept += fmt::format("{}\n", line);
        }
    }
    return kept;
}

void run_project_step(const fs::path& project, const std::vector<std::string>& command,
                      const fs::path& log) {
    const ProgramOutput output = run_logged(command, kBuildPatience, log);
    if (output.succeeded) return;
    fmt::print(stderr, "{}", diagnostics_in(output.text));
    throw BadInput(
        fmt::format("{} does not build: see above, or all of {}", project.string(), log.string()));
}

// espbench_add_cases() leaves a file in `list` for each program, which holds the program's path.
std::string only_program_in(const fs::path& list, const fs::path& project) {
    if (!fs::exists(list)) {
        throw BadInput(
            fmt::format("{} makes no program with cases. Call find_package(espbench) and "
                        "espbench_add_cases() there, as examples/modbus does.",
                        (project / "CMakeLists.txt").string()));
    }
    std::set<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(list))
        names.insert(entry.path().filename().string());
    if (names.size() == 1) return *names.begin();
    throw BadInput(fmt::format(
        "{} makes several programs: {}. Give each a folder, or build them with CMake and name one "
        "with --program.",
        project.string(), fmt::join(names, ", ")));
}

fs::path build_project(const fs::path& project, const Parts& parts) {
    const fs::path cache = parts.configure();
    const fs::path source = fs::canonical(project);
    // CMake keeps a folder's first compiler and flags, so others get another folder.
    const fs::path folder =
        os::cache_folder() / "programs" /
        fmt::format("{}-{:08x}", parts.name,
                    crc32(source.string() + read_file(cache, kLargestGeneratedFile)));
    if (!fs::exists(folder))
        fmt::print(stderr, "Building {} in {}\n", project.string(), folder.string());
    fs::create_directories(folder);
    const os::FolderLock lock(folder, kBuildPatience);

    const fs::path log = folder / "build.log";
    const fs::path list = folder / "espbench-programs";
    fs::remove_all(list);
    // The project sets these in its cache, which would keep their first values.
    run_project_step(project,
                     {"cmake", "-GNinja", "-UESPBENCH_OPTIMIZATION", "-UESPBENCH_PROVIDERS",
                      "-C" + cache.string(), "-S" + source.string(), "-B" + folder.string()},
                     log);
    const std::string program = only_program_in(list, project);
    parts.build();
    run_project_step(project, {"cmake", "--build", folder.string(), "--target", program}, log);
    return read_file(list / program, kLargestGeneratedFile);
}

// Before anything is installed or built for it.
void check_has_cmake_lists(const fs::path& project) {
    if (fs::exists(project / "CMakeLists.txt")) return;
    throw BadInput(fmt::format(
        "{} has no CMakeLists.txt. Give --program a folder such as examples/modbus, or a program "
        "that is built.",
        project.string()));
}

}  // namespace

bool is_project(const fs::path& program) {
    return fs::is_directory(program);
}

fs::path build_for_host(const fs::path& project) {
    check_has_cmake_lists(project);
    return build_project(project, host_parts());
}

fs::path build_for_rv32(const fs::path& project, const std::vector<std::string>& lines) {
    check_has_cmake_lists(project);
    require_rv32_compiler();
    return build_project(project,
                         {rv32_build_folder(), add_variant(lines), rv32_configure_command()});
}

}  // namespace espbench::sdk
