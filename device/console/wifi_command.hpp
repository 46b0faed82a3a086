#pragma once

#include "console/session.hpp"
#include "console/words.hpp"
#include "suites/wifi/station.hpp"

namespace espbench::console {

// wifi connect [MODE] | scan | assoc | wake | status
void wifi(Session& session, Words words);
void wifi_with(const Result<suites::wifi::Station*>& station, Session& session, Words words);

}  // namespace espbench::console
