#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "kernels/check/drill.hpp"
#include "kernels/cpu/thread_team.hpp"

namespace volley::kernels {
namespace {

std::uint64_t drill_hash(const std::string& name, int threads, const Drill::Setup& setup, int ticks) {
  const auto backend = make_backend(name, threads);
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
  const auto backend = make_backend("simd", 1);
  Drill drill(*backend, {500, 3});
  for (int tick = 0; tick < 610; ++tick) {
    const Columns c = backend->view();
    for (Slot slot = 0; slot < c.slots(); ++slot) {
      if (c.id[slot] == 0) continue;
      c.wake[slot] = 0;
      c.state[slot] &= ~wakes_clear;
    }
    drill.step();
  }
  EXPECT_EQ(drill.hash(), drill_hash("simd", 1, {500, 3}, 610));
}

TEST(Backends, TheDrillReachesEveryOutcomeButAFault) {
  const auto backend = make_backend("simd", 1);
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
    scene.add_world(1, std::make_shared<GroundStore>(nullptr, 0, 100, 100, 0));
    const Edits edits{1,
                      {{0, {0, 2}}},
                      {{.slot = 0, .id = 1, .position = {0, 0, 50}, .velocity = {NAN, 0, 0}},
                       {.slot = 1, .id = 2, .position = {0, 0, 50}}}};
    const auto backend = make_backend(name, 1);
    std::vector<Note> notes;
    backend->apply(scene, edits, notes);
    backend->fly(scene);
    backend->collide(scene, notes);
    ASSERT_EQ(notes.size(), 1U) << name;
    EXPECT_EQ(notes[0].id, 1U);
    EXPECT_EQ(notes[0].what, Happening::fault);
  }
}

TEST(Backends, AutoFallsBackToTheProcessorAndCudaSaysWhyNot) {
  const std::vector<std::string> names = available_backends();
  if (std::find(names.begin(), names.end(), "cuda") != names.end()) GTEST_SKIP() << "this machine has a GPU";
  EXPECT_EQ(make_backend("auto", 1, 10'000'000)->name(), "simd");
  try {
    make_backend("cuda", 1);
    FAIL();
  } catch (const Unavailable& error) {
    EXPECT_NE(std::string(error.what()).find("needs a GPU"), std::string::npos);
  }
  EXPECT_THROW(make_backend("vulkan", 1), Unavailable);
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
