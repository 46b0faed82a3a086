#include "console/wifi_command.hpp"

#include <algorithm>
#include <array>
#include <ctime>

#include "console/case_commands.hpp"
#include "core/access_settings.hpp"
#include "core/settings.hpp"
#include "core/wall_time.hpp"
#include "suites/wifi/words.hpp"

namespace espbench::console {
namespace {

using suites::wifi::name_of;
using suites::wifi::Profile;
using suites::wifi::Station;

constexpr Error kUsage =
    failure("usage", "wifi connect [open|psk|sae|tls|ttls|peap], wifi scan, assoc, wake or status");
constexpr std::size_t kListedAccessPoints = 20;

// Anyone in range chooses these bytes, so none of them may steer the terminal.
Text<32> printable(std::string_view ssid) {
    Text<32> text;
    for (const char byte : ssid) text.print(is_control(byte) ? '?' : byte);
    return text;
}

Status show_status(Station& station, Writer& out) {
    if (!station.is_connected()) {
        out.print("Not connected. 'wifi connect' joins the network.\n");
        return {};
    }
    EB_TRY(station.check_connection());
    const AccessPoint heard = EB_TRY(station.radio().access_point());
    out.print("Network       ", printable(heard.ssid), ", ", name_of(station.mode()));
    if (const auto method = station.profile().method()) out.print(", ", eap::name_of(*method));
    out.print("\nSignal        ", heard.rssi_dbm, " dBm on channel ", +heard.channel, '\n');
    out.print("Address       ", format_address({.address = station.lease().address}), '\n');
    out.print("Power saving  ", station.saves_power() ? "on" : "off", '\n');
    const std::time_t now = std::time(nullptr);
    out.print("Clock         ", is_plausible_time(now) ? format_utc(now) : Text<20>("not set"),
              '\n');
    return {};
}

// A mode that is named becomes the usual one, so that cases and later starts join the same way.
Status connect(Station& station, Words mode, Writer& out) {
    if (!mode.empty()) {
        Text<8> name;
        for (const char letter : mode[0]) name.print(to_lower(letter));
        EB_TRY(Profile::named(name));
        EB_TRY(port::store(setting::kWifiMode, bytes_of(name)));
    }
    station.leave();
    EB_TRY(station.join());
    return show_status(station, out);
}

Status list_access_points(Station& station, Writer& out) {
    const auto heard = EB_TRY(make_owned<std::array<AccessPoint, kListedAccessPoints>>());
    EB_TRY(station.prepare_to_scan());
    const std::size_t count = EB_TRY(station.radio().scan(Radio::Scan::active, *heard));
    for (const AccessPoint& point : std::span(*heard).first(std::min(count, heard->size()))) {
        out.print(Column{Text<8>(point.rssi_dbm), 5}, " dBm  channel ",
                  Column{Text<8>(+point.channel), -5}, Column{name_of(point.mode), -17},
                  printable(point.ssid), '\n');
    }
    out.print(count, " heard\n");
    return {};
}

Status allow_sleep(Writer& out) {
    EB_TRY(settings::override_for_this_run(setting::kMaySleep, EB_TRY(Buffer::zeroed(1))));
    out.print("If no rows are waiting, the device now sleeps and wakes for a minute or two.\n");
    return {};
}

Status dispatch(const Result<Station*>& station, Session& session, Words words) {
    const auto is = [&](std::string_view verb) { return equals_ignoring_case(words[0], verb); };
    const auto measure = [&](auto... filters) {
        run(session, std::array{std::string_view(filters)...});
        return Status{};
    };
    if (words.empty()) return kUsage;
    if (is("connect")) return connect(*EB_TRY(station), words.subspan(1), session.out);
    if (words.size() > 1) return kUsage;
    if (is("status")) return show_status(*EB_TRY(station), session.out);
    // With no radio these three still give their rows, with the reason.
    if (is("assoc")) return measure("wifi.assoc", "wifi.reassoc");
    if (is("scan")) {
        if (station) EB_TRY(list_access_points(**station, session.out));
        return measure("wifi.scan");
    }
    if (!is("wake")) return kUsage;
    if (station) EB_TRY(allow_sleep(session.out));
    return measure("wifi.wake");
}

}  // namespace

void wifi(Session& session, Words words) {
    wifi_with(Station::of_this_device(), session, words);
}

void wifi_with(const Result<Station*>& station, Session& session, Words words) {
    const Status done = dispatch(station, session, words);
    if (!done) session.complain(done.error());
}

}  // namespace espbench::console
