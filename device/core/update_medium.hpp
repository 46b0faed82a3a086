// Where the ota cases write their image.
#pragma once

#include "core/flash.hpp"
#include "core/owned.hpp"

namespace espbench {

class UpdateMedium : public Interface {
public:
    // The row's condition "medium".
    [[nodiscard]] virtual const char* name() const = 0;
    virtual Flash& flash() = 0;
};

namespace port {

// A chip's scratch partition, or on a PC a file that has no name, and so goes with the object or
// the process. Unsupported, with the reason, where there is neither.
Result<Owned<UpdateMedium>> open_update_medium();

}  // namespace port
}  // namespace espbench
