#include "lab/radius_config.hpp"

#include <fmt/format.h>

#include "core/access_settings.hpp"
#include "core/bytes.hpp"
#include "lab/radius_sessions.hpp"
#include "lab/secrets.hpp"
#include "support/files.hpp"

namespace espbench::lab {
namespace {

namespace fs = std::filesystem;
using namespace fmt::literals;

// In these templates a brace of the file's own is doubled.

// What differs between this PC and a container.
constexpr std::string_view kEntry = R"(# Written by espbench each time that its lab starts.
{libraries}
lab_address = {listen}
lab_scratch = {scratch}
$INCLUDE lab.conf
)";

constexpr std::string_view kLab = R"(# Written by espbench each time that its lab starts.
prefix = ${{lab_scratch}}
localstatedir = ${{lab_scratch}}
logdir = ${{lab_scratch}}
run_dir = ${{lab_scratch}}
max_requests = 65536
cleanup_delay = 5
proxy_requests = no
log {{
	destination = stdout
}}
security {{
	reject_delay = 0
}}
thread pool {{
	start_servers = 2
	max_servers = 8
	min_spare_servers = 1
	max_spare_servers = 8
}}
client anyone {{
	ipaddr = 0.0.0.0/0
	secret = {secret}
	require_message_authenticator = yes
}}
modules {{
	pap {{
	}}
	mschap {{
	}}
	always reject {{
		rcode = reject
	}}
{modules}}}

# The outer identity picks the certificate and the first method to propose. A peer with any other
# identity is offered PEAP, and may ask for another method.
server outer {{
	listen {{
		type = auth
		ipaddr = ${{lab_address}}
		port = {port}
	}}
	authorize {{
		if (&User-Name =~ /^{tls}/) {{
			update control {{
				&EAP-Type := TLS
			}}
		}}
		elsif (&User-Name =~ /^{ttls}/) {{
			update control {{
				&EAP-Type := TTLS
			}}
		}}
		if (&User-Name =~ /p256$/) {{
			eap_p256
		}}
		else {{
			eap_rsa2048
		}}
	}}
	authenticate {{
		eap_p256
		eap_rsa2048
	}}
}}

server inner {{
	authorize {{
		if (<octets>&User-Name != 0x{user:02x}) {{
			reject
		}}
		update control {{
			&Cleartext-Password := {password}
		}}
		mschap
		eap_inner {{
			ok = return
		}}
		pap
	}}
	authenticate {{
		pap
		mschap
		eap_inner
	}}
}}
)";

constexpr std::string_view kInnerModule = R"(	eap eap_inner {
		default_eap_type = mschapv2
		max_sessions = 4096
		mschapv2 {
		}
	}
)";

// The certificate's file holds the intermediate, so auto_chain would only add the root to it.
constexpr std::string_view kOuterModule = R"(	eap eap_{chain} {{
		default_eap_type = peap
		max_sessions = 4096
		tls-config common {{
			certificate_file = "${{confdir}}/{chain}.pem"
			private_key_file = "${{confdir}}/{chain}.key"
			ca_file = "${{confdir}}/{chain}-ca.pem"
			auto_chain = no
			tls_min_version = "1.2"
			tls_max_version = "1.3"
			ecdh_curve = ""
			fragment_size = 1024
			cache {{
				enable = yes
				name = "{chain}"
				lifetime = 1
				persist_dir = "${{lab_scratch}}"
			}}
		}}
		tls {{
			tls = common
		}}
		ttls {{
			tls = common
			virtual_server = inner
		}}
		peap {{
			tls = common
			virtual_server = inner
			inner_eap_module = eap_inner
		}}
		mschapv2 {{
		}}
	}}
)";

// The loop does what SessionFolder does on this PC.
constexpr std::string_view kCompose =
    R"(# The lab's RADIUS server where FreeRADIUS does not run: `docker compose up` in this folder.
services:
  radius:
    image: freeradius/freeradius-server:3.2.3
    command:
      - sh
      - -c
      - |
        cd /tmp && while sleep {period}; do ls -t | tail -n +{first_dropped} | xargs rm -f; done &
        exec freeradius -f -d /lab -n container
    tmpfs: /tmp
    volumes:
      - .:/lab:ro
    ports:
      - "{listen}:{port}:{port}/udp"
)";

constexpr std::string_view kHostapd =
    R"(# An Enterprise access point in front of the lab. Name your radio, then: sudo hostapd hostapd.conf
interface=wlan0
driver=nl80211
hw_mode=g
channel=6
ieee80211n=1
ssid2={ssid:02x}
utf8_ssid=1
wpa=2
wpa_key_mgmt=WPA-EAP
rsn_pairwise=CCMP
ieee8021x=1
nas_identifier=espbench
auth_server_addr={address}
auth_server_port={port}
auth_server_shared_secret={secret}
)";

// FreeRADIUS expands nothing between single quotes, except in a condition: there we use hex.
std::string as_literal(std::string_view text) {
    std::string result = "'";
    for (const char character : text) {
        if (character == '\'' || character == '\\') result += '\\';
        result += character;
    }
    return result + '\'';
}

}  // namespace

RadiusAccount RadiusAccount::of(const Pki& pki, const Settings& network) {
    return {value_or(network, setting::kLabSecret, derived_secret(pki, setting::kLabSecret)),
            value_or(network, setting::kLabUser, "espbench"),
            value_or(network, setting::kLabPassword, derived_secret(pki, setting::kLabPassword))};
}

void write_radius_folder(const fs::path& folder, const Pki& pki, const RadiusPlan& plan) {
    fs::create_directories(folder);
    fs::permissions(folder, fs::perms::owner_all);
    const auto write = [&](const std::string& name, std::string_view content) {
        write_file(folder / name, content, Secrecy::owner_only);
    };

    std::string modules(kInnerModule);
    for (const std::string_view chain : kChainTypes) {
        const Identity server = pki.identity(chain, "radius");
        write(fmt::format("{}.pem", chain), to_pem(server.chain));
        write(fmt::format("{}.key", chain), to_pem(server.key.get()));
        write(fmt::format("{}-ca.pem", chain),
              to_pem(pki.root(chain)) +
                  to_pem(read_chain(pki.certificate_file(chain, "intermediate"))));
        modules += fmt::format(kOuterModule, "chain"_a = chain);
    }
    write("lab.conf",
          fmt::format(kLab, "modules"_a = modules, "port"_a = plan.port,
                      "secret"_a = as_literal(plan.account.secret),
                      "user"_a = fmt::join(bytes_of(plan.account.user), ""),
                      "password"_a = as_literal(plan.account.password),
                      "tls"_a = setting::kTlsIdentityPrefix, "ttls"_a = setting::kTtlsIdentity));
    write("radiusd.conf",
          fmt::format(kEntry, "listen"_a = plan.listen,
                      "scratch"_a = fmt::format("\"${{confdir}}/{}\"", plan.sessions),
                      "libraries"_a = plan.libraries.empty()
                                          ? ""
                                          : "libdir = " + as_literal(plan.libraries.string())));
    write("container.conf",
          fmt::format(kEntry, "listen"_a = "0.0.0.0", "scratch"_a = "/tmp", "libraries"_a = ""));
    write("compose.yaml", fmt::format(kCompose, "listen"_a = plan.listen, "port"_a = plan.port,
                                      "period"_a = kSessionPruningPeriod.count(),
                                      "first_dropped"_a = kSessionFilesKept + 1));

    const std::string ssid = value_or(plan.network, setting::kEapSsid, "espbench-eap");
    write("hostapd.conf", fmt::format(kHostapd, "ssid"_a = fmt::join(bytes_of(ssid), ""),
                                      "address"_a = plan.address, "port"_a = plan.port,
                                      "secret"_a = plan.account.secret));
}

}  // namespace espbench::lab
