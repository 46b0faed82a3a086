// lwIP's SMTP client, which makes a connection for each mail.
#include <lwip/apps/smtp.h>

#include "codecs/lwip/transport.hpp"
#include "codecs/protocols.hpp"

namespace espbench::codecs {
namespace {

class LwipSmtp final : public SmtpClient {
public:
    Status set_up(const char* user, const char* password) {
        socket_.offer();
        return require(smtp_set_server_addr(lwip::kPeerName) == ERR_OK &&
                           smtp_set_auth(user, password) == ERR_OK,
                       "setting up an SMTP client", "a name or the password is too long");
    }

    Result<std::size_t> send(const Mail& mail, MutableBytes commands,
                             std::span<const std::string_view> replies) override {
        socket_.output.start(commands);
        std::uint8_t result = SMTP_RESULT_ERR_UNKNOWN;
        const err_t status = smtp_send_mail_static(mail.from, mail.to, mail.subject, mail.body,
                                                   take_result, &result);
        if (status == ERR_MEM) return out_of_memory(kEncoding);
        if (status != ERR_OK) return failure(kEncoding, "lwIP refused the mail", status);
        const bool is_delivered = play_server(replies);
        socket_.hang_up();
        if (!is_delivered) return lwip::kNoBuffer;
        if (result != SMTP_RESULT_OK) return failure(kDecoding, "the dialogue broke off", result);
        return socket_.output.size();
    }

private:
    static void take_result(void* kept, u8_t result, u16_t /*reply_code*/, err_t /*status*/) {
        *static_cast<std::uint8_t*>(kept) = result;
    }

    bool play_server(std::span<const std::string_view> replies) {
        socket_.accept();
        for (const std::string_view reply : replies) {
            if (!socket_.deliver(bytes_of(reply))) return false;
            socket_.acknowledge();
        }
        return true;
    }

    lwip::TcpSocket socket_;
};

}  // namespace

extern "C" const Footprint espbench_lwip_smtp_footprint;
const Smtp espbench_lwip_smtp{
    {lwip::kName, &espbench_lwip_smtp_footprint, "AUTH PLAIN, without TLS or DNS"},
    [](const char* user, const char* password) -> Result<Owned<SmtpClient>> {
        return make_set_up<LwipSmtp>(user, password);
    }};

}  // namespace espbench::codecs
