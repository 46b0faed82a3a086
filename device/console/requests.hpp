#pragma once

#include <optional>
#include <string_view>

#include "console/json_writer.hpp"
#include "console/session.hpp"
#include "console/upload.hpp"
#include "console/words.hpp"
#include "core/function_ref.hpp"
#include "core/sampler.hpp"
#include "core/target.hpp"

namespace espbench::console {

// What the tool can ask. No request is also a console command, so a damaged frame runs nothing.
class Requests {
public:
    explicit Requests(Session& session) : session_(session) {}

    // Writes one JSON value. During long work it calls `still_working`, where that disturbs
    // nothing.
    // An error from that ends the work.
    void answer(std::string_view request, Writer& reply, FunctionRef<Status()> still_working);
    // Called once the reply has been sent: carries out a request to restart.
    void follow_up() const;

private:
    Status dispatch(std::string_view request, JsonWriter& json,
                    FunctionRef<Status()> still_working);
    Status hello(Words arguments, JsonWriter& json);
    Status restart(Words arguments, JsonWriter& json);
    Status cases(JsonWriter& json) const;
    Status measure(Words arguments, JsonWriter& json, const Sampling& sampling);

    Session& session_;
    Upload upload_;
    std::optional<FreshStart> restart_;
};

}  // namespace espbench::console
