// libcoap's server, from the moment that its socket has a datagram.
#include <array>

#include "codecs/libcoap/transport.hpp"
#include "codecs/protocols.hpp"

namespace espbench::codecs {
namespace {

class Libcoap final : public DatagramServer {
public:
    Libcoap() { coap_startup(); }

    ~Libcoap() override {
        coap_free_context(context_);
        coap_cleanup();
    }

    Status set_up(const char* path, Bytes json) {
        constexpr Error kNoMemory = out_of_memory("making a CoAP server");
        constexpr coap_address_t kOwnAddress = libcoap::address_of(7);
        json_ = json;
        context_ = coap_new_context(&kOwnAddress);
        if (context_ == nullptr) return kNoMemory;
        libcoap::attach(datagrams_, *context_);
        coap_resource_t* resource = coap_resource_init(coap_make_str_const(path), 0);
        if (resource == nullptr) return kNoMemory;
        coap_resource_set_userdata(resource, this);
        coap_register_request_handler(resource, COAP_REQUEST_GET, get);
        coap_add_resource(context_, resource);
        return {};
    }

    Result<std::size_t> answer(Bytes request, MutableBytes response) override {
        datagrams_.arriving = request;
        datagrams_.leaving.start(response);
        is_served_ = false;
        coap_io_do_io(context_, 0);
        if (!is_served_) return kNotServed;
        return datagrams_.leaving.size();
    }

private:
    static void get(coap_resource_t* resource, coap_session_t* /*session*/,
                    const coap_pdu_t* /*request*/, const coap_string_t* /*query*/,
                    coap_pdu_t* response) {
        static constexpr std::array<std::uint8_t, 1> kFormat{COAP_MEDIATYPE_APPLICATION_JSON};
        auto& server = *static_cast<Libcoap*>(coap_resource_get_userdata(resource));
        coap_pdu_set_code(response, COAP_RESPONSE_CODE_CONTENT);
        coap_add_option(response, COAP_OPTION_CONTENT_FORMAT, kFormat.size(), kFormat.data());
        server.is_served_ = coap_add_data(response, server.json_.size(), server.json_.data()) != 0;
    }

    libcoap::Datagrams datagrams_;
    coap_context_t* context_ = nullptr;
    Bytes json_;
    bool is_served_ = false;
};

}  // namespace

extern "C" const Footprint espbench_libcoap_server_footprint;
const Coap espbench_libcoap_server{
    {LIBCOAP_PACKAGE_STRING, &espbench_libcoap_server_footprint,
     "a server on UDP and IPv4, without DTLS or a log"},
    [](const char* path, Bytes json) -> Result<Owned<DatagramServer>> {
        return make_set_up<Libcoap>(path, json);
    }};

}  // namespace espbench::codecs
