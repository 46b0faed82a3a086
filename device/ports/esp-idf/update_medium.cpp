#include "core/update_medium.hpp"

namespace espbench::port {
namespace {

class ScratchPartition final : public UpdateMedium {
public:
    explicit ScratchPartition(Flash& flash) : flash_(flash) {}

    [[nodiscard]] const char* name() const override { return "flash"; }
    Flash& flash() override { return flash_; }

private:
    Flash& flash_;
};

}  // namespace

Result<Owned<UpdateMedium>> open_update_medium() {
    return make_owned<ScratchPartition>(*EB_TRY(scratch_flash()));
}

}  // namespace espbench::port
