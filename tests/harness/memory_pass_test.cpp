// The iteration that gives a row its heap and stack.
#include <array>

#include "core/stack_meter.hpp"
#include "harness/sampler_fixture.hpp"

namespace espbench::test {
namespace {

TEST_F(SamplerTest, AScarceHeapIsMeteredInASecondPassWithTheSameFigures) {
    int calls = 0;
    const auto allocate = [&] {
        ++calls;
        if (scripted().meter != nullptr) scripted().meter->allocated(&calls, 700, Region::internal);
        return spend(1000);
    };
    for (const auto& [free_heap, stack_room, passes] :
         {std::tuple{170'000U, 65536U, 1}, {55'000U, 65536U, 2}, {55'000U, 7000U, 2}}) {
        scripted().free_heap = free_heap;
        scripted().stack_room = stack_room;
        calls = 0;
        measure({.operation = allocate}, {.samples = 3});
        EXPECT_EQ(row.memory.value_or(MemoryUse{}).heap.peak, 700U);
        EXPECT_EQ(calls, 1 + 3 + passes);
    }
}

TEST_F(SamplerTest, MemoryIsTakenInAPassOfItsOwnFromTheOperationsStart) {
    std::array<char, 4> blocks{};
    int watched_calls = 0;
    const auto if_watched = [&](auto use) {
        return [use] {
            if (scripted().meter != nullptr) use(*scripted().meter);
            return spend(1000);
        };
    };
    measure({.before = if_watched(
                 [&](HeapMeter& heap) { heap.allocated(blocks.data(), 100, Region::internal); }),
             .operation = if_watched([&](HeapMeter& heap) {
                 ++watched_calls;
                 heap.allocated(&blocks[1], 300, Region::internal);
                 heap.released(blocks.data());
                 heap.allocated(&blocks[2], 250, Region::external);
                 heap.released(&blocks[1]);
                 heap.released(&blocks[3]);
             }),
             .check = [] { return fine(); }});
    EXPECT_EQ(watched_calls, 1);
    EXPECT_EQ(scripted().meter, nullptr);
    const HeapUse heap = row.memory.value().heap;
    EXPECT_THAT(
        (std::array{heap.peak, heap.peak_internal, heap.peak_external, heap.largest, heap.kept}),
        ElementsAre(450, 300, 250, 300, 150));
}

TEST_F(SamplerTest, TheLedgerGrowsWithTheBlocksOrTheRowSaysThatItCannot) {
    std::array<char, 5000> blocks{};
    for (const bool has_room : {true, false}) {
        int passes = 0;
        const auto hoard = [&]() -> Status {
            if (scripted().meter == nullptr) return spend(1000);
            if (++passes > 1 && !has_room) {
                ++scripted().refused_allocations;
                return out_of_memory("hoarding");
            }
            for (const char& block : blocks)
                scripted().meter->allocated(&block, 2, Region::internal);
            return spend(1000);
        };
        measure({.operation = hoard});
        EXPECT_EQ(row.outcome, Outcome::ok);
        EXPECT_EQ(row.memory.value_or(MemoryUse{}).heap.peak, has_room ? 10'000U : 0U);
        EXPECT_EQ(std::ranges::count(row.conditions, "memory", &Condition::name), has_room ? 0 : 1);
    }
}

[[gnu::noinline, gnu::no_sanitize_address]] void use_stack(std::size_t bytes) {
    auto* area = static_cast<volatile char*>(__builtin_alloca(bytes));
    for (std::size_t i = 0; i < bytes; ++i) area[i] = 1;
}

TEST(StackMeter, SeesEachFurtherByte) {
    const auto depth = [](std::size_t bytes) {
        return stack_depth_of([&] { use_stack(bytes); }, 65536);
    };
    EXPECT_EQ(depth(20480) - depth(8192), 12288U);
    EXPECT_THAT(depth(8192), AllOf(testing::Ge(8192U - 128), testing::Le(8192U + 1024)));
}

}  // namespace
}  // namespace espbench::test
