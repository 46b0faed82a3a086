#include "suites/wifi/words.hpp"

namespace espbench::suites::wifi {
namespace {

// The numbers are those of wifi_err_reason_t in ESP-IDF's esp_wifi_types_generic.h.
const char* describe_reason(std::uint16_t reason) {
    switch (reason) {
        case 2: return "authentication timed out or expired";
        case 3:
        case 8:
        case 36:
        case 46:
        case 47: return "one side ended the connection on purpose";
        case 4: return "the access point dropped us as inactive";
        case 5: return "the access point has too many stations";
        case 6:
        case 7:
        case 9: return "the access point no longer knows us: it may have restarted";
        case 10:
        case 11: return "the access point refuses our transmit power or channels";
        case 12:
        case 207: return "we were sent to another access point";
        case 14: return "a frame failed its integrity check";
        case 15:
        case 204: return "the key handshake timed out: the password is probably wrong";
        case 16: return "the group key's renewal timed out";
        case 13:
        case 17:
        case 21:
        case 22: return "the two sides disagree on the security parameters";
        case 18:
        case 19:
        case 20:
        case 24:
        case 29: return "the access point refuses our cipher or key management";
        case 23:
            return "802.1X failed: the credentials, the server's certificate, or the access "
                   "point's RADIUS settings";
        case 34: return "too many frames went unacknowledged: the signal is poor";
        case 39: return "the other side stopped answering";
        case 49: return "the access point refused our cached key";
        case 200: return "the access point's beacons stopped: it is off or out of range";
        case 201: return "no access point has this SSID: check it, the range and the band";
        case 202: return "authentication was refused: with WPA3 the password is probably wrong";
        case 203: return "the access point refused the association";
        case 205: return "the connection failed";
        case 206: return "the access point restarted";
        case 208: return "the access point asks us to come back much later";
        case 209: return "the access point no longer answers protected queries";
        case 210:
        case 211: return "the access point does not offer this kind of security";
        case 212: return "the access point's signal is too weak";
        default: return "the connection ended, for the IEEE 802.11 reason with this number";
    }
}

}  // namespace

std::string_view name_of(WifiMode mode) {
    switch (mode) {
        case WifiMode::open: return "open";
        case WifiMode::wpa2_psk: return "WPA2-PSK";
        case WifiMode::wpa3_sae: return "WPA3-SAE";
        case WifiMode::wpa2_or_wpa3: return "WPA2/WPA3";
        case WifiMode::wpa2_enterprise: return "WPA2-Enterprise";
        case WifiMode::wpa3_enterprise: return "WPA3-Enterprise";
        default: return "other";
    }
}

Setback setback_of(std::uint16_t reason) {
    switch (reason) {
        case 15:
        case 202:
        case 204: return Setback::maybe_refused;
        case 23: return Setback::refused;
        case 201: return Setback::no_access_point;
        case 210:
        case 211: return Setback::security_not_offered;
        default: return Setback::passing;
    }
}

Error explain_disconnection(const char* step, std::uint16_t reason) {
    const bool is_not_offered = setback_of(reason) == Setback::security_not_offered;
    return {step, describe_reason(reason), reason,
            is_not_offered ? Error::Kind::unsupported : Error::Kind::failed};
}

}  // namespace espbench::suites::wifi
