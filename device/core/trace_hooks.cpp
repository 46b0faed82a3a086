// They are weak, so that no compiler inlines them or relies on what they do.
#include "core/trace_hooks.hpp"

namespace espbench::trace_hooks {

[[gnu::weak]] const std::uint8_t* offer_secret(const char* /*name*/, const std::uint8_t* bytes,
                                               std::size_t /*size*/, const std::uint8_t* /*part*/,
                                               std::size_t /*part_size*/) {
    return bytes;
}

[[gnu::weak]] Status call_operation(const FunctionRef<Status()>& operation) {
    return operation();
}

}  // namespace espbench::trace_hooks
