#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "kernels/check/drill.hpp"
#include "kernels/column_store.hpp"
#include "kernels/cpu/thread_team.hpp"

namespace volley::kernels {
namespace {

Tasks alone;

std::uint64_t drill_hash(const std::string& name, int threads, const Drill::Setup& setup, int ticks) {
  ThreadTeam team(threads);
  const auto backend = make_backend(name, team);
  Drill drill(*backend, setup);
  for (int tick = 0; tick < ticks; ++tick) drill.step();
  return drill.hash();
}

}  // namespace

TEST(Backends, AllGiveTheScalarBits) {
  const std::uint64_t expected = drill_hash("scalar", 1, {500, 3}, 610);
  ASSERT_GE(available_backends().size(), 3U);
  for (const std::string& name : available_backends())
    EXPECT_EQ(drill_hash(name, 1, {500, 3}, 610), expected) << name;
}

TEST(Backends, ThreadsChangeNothing) {
  const std::uint64_t expected = drill_hash("thrust-host", 1, {15'000, 2}, 32);
  for (const int threads : {1, 2, 7})
    EXPECT_EQ(drill_hash("simd", threads, {15'000, 2}, 32), expected) << threads;
}

TEST(Backends, LookingAtEveryProjectileOnEveryTickChangesNothing) {
  const auto backend = make_backend("simd", alone);
  Drill drill(*backend, {500, 3});
  for (int tick = 0; tick < 610; ++tick) {
    const Columns c = backend->view();
    for (Slot slot = 0; slot < c.slots(); ++slot) {
      if (c.id[slot] != 0) c.wake[slot] = wake_at(0);
    }
    drill.step();
  }
  EXPECT_EQ(drill.hash(), drill_hash("simd", 1, {500, 3}, 610));
}

TEST(Backends, TheHashSeesEveryColumnOfStateAndNoCache) {
  const auto backend = make_backend("scalar", alone);
  Drill drill(*backend, {100, 1});
  drill.step();
  const std::uint64_t before = drill.hash();
  Columns columns = backend->view();
  const std::set<const void*> caches{columns.target_index, columns.wake, columns.tracked};
  int seen = 0;
  columns.each([&](auto* column) {
    if (static_cast<const void*>(column) == columns.world) return;
    const auto kept = column[0];
    column[0] = kept == 77 ? 78 : 77;
    EXPECT_EQ(drill.hash() == before, caches.contains(column));
    seen += drill.hash() == before ? 0 : 1;
    column[0] = kept;
  });
  EXPECT_EQ(seen * sizeof(float), sizeof(Projectile));
}

TEST(Backends, TheDrillReachesEveryOutcomeButAFault) {
  const auto backend = make_backend("simd", alone);
  Drill drill(*backend, {500, 3});
  for (int tick = 0; tick < 610; ++tick) drill.step();
  for (std::size_t what = 0; what < drill.happenings().size(); ++what) {
    EXPECT_EQ(drill.happenings()[what] > 0, what != static_cast<std::size_t>(Happening::fault)) << what;
  }
}

TEST(Backends, ANumericalFaultIsReportedForThatProjectileAlone) {
  for (const std::string& name : available_backends()) {
    Scene scene;
    scene.add_profile({});
    scene.add_world(1, 30, std::make_shared<GroundStore>(nullptr, 0, 100, 100, 0));
    const Edits edits{1,
                      {{0, {0, 2}}},
                      {{.slot = 0, .id = 1, .position = {0, 0, 50}, .velocity = {NAN, 0, 0}},
                       {.slot = 1, .id = 2, .position = {0, 0, 50}}}};
    const auto backend = make_backend(name, alone);
    std::vector<Note> notes;
    backend->apply(scene, edits, notes);
    backend->fly(scene);
    backend->collide(scene, notes);
    backend->wait();
    ASSERT_EQ(notes.size(), 1U) << name;
    EXPECT_EQ(notes[0].id, 1U);
    EXPECT_EQ(notes[0].what, Happening::fault);
  }
}

TEST(Backends, AutoFallsBackToTheProcessorAndCudaSaysWhyNot) {
  const std::vector<std::string> names = available_backends();
  if (std::find(names.begin(), names.end(), "cuda") != names.end()) GTEST_SKIP() << "this machine has a GPU";
  EXPECT_EQ(make_backend("auto", alone, {1000, 1e10, 0})->name(), "simd");
  try {
    make_backend("cuda", alone);
    FAIL();
  } catch (const Unavailable& error) {
    EXPECT_NE(std::string(error.what()).find("needs a GPU"), std::string::npos);
  }
  EXPECT_THROW(make_backend("vulkan", alone), Unavailable);
}

TEST(ColumnStore, KeepsItsSlotsAndMovesFewColumnsAtOnceAsItFills) {
  ColumnStore<HostMemory> store;
  const auto places = [&] {
    std::vector<const void*> all;
    Columns(store.columns()).each([&](const auto* column) { all.push_back(column); });
    return all;
  };
  std::size_t moves = 0;
  const auto fill_block = [&](std::uint32_t block) {
    const Columns& c = store.columns();
    const Slot slot = block * block_size + 1;
    ASSERT_EQ(std::tuple(c.id[slot], c.wake[slot]), std::tuple(0U, nothing));
    c.id[slot] = c.wake[slot] = block + 1;
  };
  store.resize(700);
  for (std::uint32_t block = 0; block < 700; ++block) fill_block(block);
  for (std::uint32_t block = 700; block < 1500; ++block) {
    const std::vector<const void*> before = places();
    store.resize(block + 1);
    const std::size_t moved = std::inner_product(before.begin(), before.end(), places().begin(), 0U,
                                                 std::plus(), std::not_equal_to());
    EXPECT_LE(moved, 1U) << block;
    moves += moved;
    fill_block(block);
  }
  EXPECT_GE(moves, 2 * Columns::count);
  // A jump leaves no time for turns.
  store.resize(3000);
  fill_block(2999);
  for (std::uint32_t block = 0; block < 1500; ++block) {
    const Slot slot = block * block_size + 1;
    EXPECT_EQ(std::tuple(store.columns().id[slot], store.columns().wake[slot]),
              std::tuple(block + 1, block + 1));
  }
}

TEST(ThreadTeam, DoesEachPieceOnceAndPassesOnAFailure) {
  ThreadTeam team(5);
  std::vector<int> visits(1003);
  for (int round = 0; round < 50; ++round) {
    team.share(1003, 10, [&](std::uint32_t, std::uint32_t begin, std::uint32_t end) {
      for (std::uint32_t i = begin; i < end; ++i) ++visits[i];
    });
  }
  EXPECT_EQ(std::count(visits.begin(), visits.end(), 50), 1003);
  EXPECT_THROW(
      team.share(100, 1, [](std::uint32_t, std::uint32_t, std::uint32_t) { throw std::bad_alloc(); }),
      std::bad_alloc);
}

}  // namespace volley::kernels
