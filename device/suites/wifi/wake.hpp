// wifi.wake: a battery logger's whole cycle, from deep sleep to an acknowledged POST.
//
// Sleep ends the program, so one call cannot measure it. The case leaves a plan in retained memory
// and sleeps. Each start then runs one cycle and sleeps again, until those of both rows are done
// and the console comes back. Run once more, each case reports what was recorded.
#pragma once

#include "core/catalog.hpp"
#include "suites/wifi/station.hpp"

namespace espbench::suites::wifi {

void wake_cases(Catalog& catalog, const Result<Station*>& station, const Result<DeepSleep*>& sleep);

// Call it first at each start. On a chip it returns only when no cycle is due, and then tells
// whether rows are waiting to be reported.
bool continue_waking(Station& station, DeepSleep& sleep);

}  // namespace espbench::suites::wifi
