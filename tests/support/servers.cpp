#include "support/servers.hpp"

#include <fmt/core.h>

#include "support/files.hpp"

namespace espbench::test {

const lab::Pki& shared_pki() {
    static const lab::Pki pki(built("../test-pki"), std::nullopt);
    return pki;
}

void Server::start(const Command& command) {
    process_.emplace(command);
    if (!eventually([&] { return is_listening(port_); }, 30s)) {
        throw std::runtime_error(command[0] + " does not listen: " + process_->err());
    }
}

void start_nginx(Server& server, const std::string& certificate, const std::string& key,
                 const std::string& settings) {
    write_file(server.file("1024"), std::string(1024, 'x'));
    write_file(server.file("65536"), std::string(65536, 'x'));
    // With server-side includes on, nginx cannot know a page's length, and sends it in chunks.
    write_file(server.file("nginx.conf"),
               fmt::format(R"(
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off; ssl_session_cache shared:sessions:1m;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen {} ssl;
        ssl_certificate {}; ssl_certificate_key {};
        root .; ssi on; ssi_types *;
        location = /data {{ return 200 "thanks"; }}
        {}
    }}
}}
)",
                           server.address(), certificate, key, settings));
    server.start({in_project(".deps/peers/usr/sbin/nginx"), "-p", server.file(""), "-c",
                  "nginx.conf", "-e", "stderr"});
}

void start_rsyslog(Server& server) {
    const lab::Pki& pki = shared_pki();
    std::string modules;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(in_project(".deps/peers/usr/lib"))) {
        if (entry.path().filename() == "imtcp.so") modules = entry.path().parent_path() / "";
    }
    write_file(
        server.file("rsyslog.conf"),
        fmt::format(R"(
global(workDirectory="{}" parser.escapeControlCharactersOnReceive="off"
       defaultNetstreamDriverCAFile="{}" defaultNetstreamDriverCertFile="{}" defaultNetstreamDriverKeyFile="{}")
module(load="imtcp" streamDriver.name="gtls" streamDriver.mode="1" streamDriver.authMode="x509/name"
       permittedPeer="device.espbench.test")
template(name="fields" type="string"
         string="%syslogfacility%|%syslogseverity%|%timereported:::date-rfc3339%|%hostname%|%app-name%|%procid%|%msgid%|%structured-data%|%msg%\n")
ruleset(name="remote") {{ action(type="omfile" file="{}" template="fields") }}
input(type="imtcp" address="127.0.0.1" port="{}" ruleset="remote")
)",
                    server.file(""), pki.certificate_file("rsa2048", "root").string(),
                    pki.certificate_file("rsa2048", "server").string(),
                    pki.key_file("rsa2048", "server").string(), server.file("log"), server.port()));
    server.start({in_project(".deps/peers/usr/sbin/rsyslogd"), "-n", "-iNONE", "-M", modules, "-f",
                  server.file("rsyslog.conf")});
}

}  // namespace espbench::test
