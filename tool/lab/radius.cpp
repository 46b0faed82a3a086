#include "lab/radius.hpp"

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <fmt/format.h>

#include "lab/programs.hpp"
#include "support/files.hpp"

namespace espbench::lab {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kRadiusFolderPrefix = "radius-";

struct Installation {
    std::vector<std::string> command;
    fs::path libraries{};
};

// Set-up's copy is not where it was built to be, and has to be told where its parts are.
std::optional<Installation> find_freeradius() {
    const auto program = os::kIsWindows ? std::nullopt : find_server({"freeradius", "radiusd"});
    if (!program) return std::nullopt;
    const fs::path unpacked = unpacked_package("freeradius");
    if (program->parent_path() != unpacked / "sbin") return Installation{{program->string()}};
    const fs::path libraries = unpacked / "lib/freeradius";
    return Installation{{"env", "LD_LIBRARY_PATH=" + libraries.string(), program->string(), "-D",
                         (unpacked / "share/freeradius").string()},
                        libraries};
}

// Of every port, since a lab may never take that one again.
void clear_up_after_earlier_labs() {
    std::error_code absent;
    for (const fs::path& folder : fs::directory_iterator(os::state_folder(), absent)) {
        if (folder.filename().string().starts_with(kRadiusFolderPrefix))
            remove_abandoned_sessions(folder);
    }
}

}  // namespace

// A folder to a port, so that labs which run at once do not share one.
RadiusServer::RadiusServer(const Pki& pki, RadiusPlan plan)
    : plan_(std::move(plan)),
      folder_(os::state_folder() / fmt::format("{}{}", kRadiusFolderPrefix, plan_.port)) {
    std::optional<Installation> found = find_freeradius();
    if (found) {
        clear_up_after_earlier_labs();
        plan_.libraries = found->libraries;
        plan_.sessions = sessions_.emplace(folder_).path().filename().string();
    }
    write_radius_folder(folder_, pki, plan_);
    if (!found) {
        problem_ =
            os::kIsWindows
                ? "FreeRADIUS does not run on Windows. Run 'docker compose up' in the folder that "
                  "'espbench lab' names, or name your own server in a network file (--network)."
                : "FreeRADIUS was not found. Install FreeRADIUS 3.2, or run 'make build'.";
        return;
    }
    const fs::path log = folder_ / "freeradius.log";
    write_file(log, "", Secrecy::owner_only);
    found->command.insert(found->command.end(), {"-f", "-l", "stdout", "-d", folder_.string()});
    daemon_.emplace(found->command, log);
    problem_ = await_start(log);
    if (!problem_.empty()) daemon_.reset();
}

std::string RadiusServer::await_start(const fs::path& log) {
    if (await_readiness(*daemon_, log, "Ready to process requests")) return "";
    if (log_mentions(log, "Address already in use"))
        return fmt::format("another program has UDP port {}, so FreeRADIUS did not start.",
                           plan_.port);
    return fmt::format("FreeRADIUS did not start. Its log is '{}'.", log.string());
}

bool is_udp_port_taken(const std::string& address, std::uint16_t port) {
    asio::io_context context;
    asio::ip::udp::socket socket(context, asio::ip::udp::v4());
    std::error_code error;
    socket.bind({asio::ip::make_address_v4(address), port}, error);
    return error == asio::error::address_in_use;
}

}  // namespace espbench::lab
