// Replaces operator new for this test program, to count allocations.
#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <new>

#include "host/bench/steady_raid.hpp"
#include "volley/battle.hpp"

namespace {

std::atomic<std::size_t> allocations{0};

}  // namespace

// The sanitizers bring their own operator new, and check that it is paired with their own delete.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) && !defined(__clang__)
void* operator new(std::size_t bytes) {
  ++allocations;
  if (void* memory = std::malloc(bytes)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }
#endif

namespace volley {

// A tick may enlarge a list or aim at somewhere new. Fighting the same ticks again shows that it needs
// memory for nothing else.
TEST(Allocation, ATickThatNeedsNoMoreRoomAllocatesNothing) {
  if (allocations == 0) GTEST_SKIP() << "allocations are not counted in this build";
  Battle battle(bench::steady_raid(5000), {.backend = "simd", .threads = 1});
  while (battle.time() < bench::steady_raid_warm_up) battle.step();
  const Snapshot start = battle.snapshot();
  const auto count_allocations = [&] {
    const std::size_t before = allocations;
    while (!battle.done()) battle.step();
    return allocations - before;
  };
  EXPECT_LT(count_allocations(), 30U) << "in 150 ticks";
  battle.restore(start);
  EXPECT_EQ(count_allocations(), 0U);
  EXPECT_GT(battle.interceptors().fired, 0U);
}

}  // namespace volley
