// The device pipeline, through thrust-host.
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <thread>

#include "kernels/check/drill.hpp"
#include "kernels/device/device_backends.hpp"
#include "kernels/device/scan_steps.hpp"

namespace volley::kernels {
namespace {

/// Gives neighbouring items of a loop to different threads, which share no lock or counter. ThreadSanitizer
/// can then see a race between them whatever the timing, which a team that hands out pieces may hide.
class RacingTasks final : public Tasks {
 public:
  explicit RacingTasks(std::uint32_t workers) : Tasks(workers) {}

 private:
  void run(const Job& job) override {
    const auto work = [&](std::uint32_t worker) {
      for (std::uint32_t i = worker; i < job.count; i += workers()) job.call(job.work, worker, i, i + 1);
    };
    std::vector<std::jthread> helpers;
    for (std::uint32_t worker = 1; worker < workers(); ++worker) helpers.emplace_back(work, worker);
    work(0);
  }
};

/// Shells that hang over a plain until the first collide stage ends them. The later one is in the list, the
/// higher it is, and so the less urgent.
struct Sky {
  Sky(std::unique_ptr<Backend> chosen, const std::vector<Id>& ids) : backend(std::move(chosen)) {
    Profile shell{.life_ticks = 0};
    shell.target_class = TargetClass::ram;
    scene.add_profile(shell);
    scene.add_world(1, 30, std::make_shared<GroundStore>(nullptr, 0, 100, 100, 0));
    SlotTable slots;
    Edits edits;
    for (const Id id : ids) {
      const Slot slot = slots.take(0);
      edits.spawns.push_back({.slot = slot,
                              .id = id,
                              .label = make_label(0, 1, false),
                              .position = {0, 0, 10 + static_cast<float>(slot)}});
    }
    slots.drain_edits(edits.blocks);
    edits.block_count = slots.block_count();
    backend->apply(scene, edits, notes);
    backend->wait();
  }

  /// Probes that reach every shell.
  static Sweep probes(std::size_t count, std::uint32_t limit) {
    Sweep sweep;
    sweep.clear(1);
    sweep.probes.assign(count, {.range = 1e6F, .limit = limit, .classes = 0xF, .by_echo = false});
    sweep.reach.assign(count, {0, 0, 1e6F});
    sweep.index();
    return sweep;
  }

  /// The ids that the last of some like probes reports, in order.
  std::vector<Id> scan(std::uint32_t count, std::uint32_t limit) {
    const Sweep sweep = probes(count, limit);
    std::vector<Reading> readings;
    backend->sense(scene, sweep, readings);
    backend->wait();
    std::vector<Id> ids;
    for (const Reading& reading : readings) {
      if (reading.probe == count - 1) ids.push_back(reading.id);
    }
    std::ranges::sort(ids);
    return ids;
  }

  std::unique_ptr<Backend> backend;
  Scene scene;
  std::vector<Note> notes;
};

std::vector<Id> ids_up_to(std::size_t last) {
  std::vector<Id> ids(last);
  std::iota(ids.begin(), ids.end(), 1);
  return ids;
}

}  // namespace

TEST(Device, KernelsWhoseThreadsAllRunAtOnceGiveTheScalarBits) {
  RacingTasks racing(3);
  Tasks one;
  const auto scalar = make_backend("scalar", one);
  const auto device = make_backend("thrust-host", racing);
  Drill expected(*scalar, {400, 2});
  Drill actual(*device, {400, 2});
  for (int tick = 0; tick < 300; ++tick) {
    expected.step();
    actual.step();
  }
  EXPECT_EQ(actual.hash(), expected.hash());
  for (const Happening what :
       {Happening::reached_projectile, Happening::hit_unit, Happening::cued, Happening::lost})
    EXPECT_GT(actual.happenings()[static_cast<std::size_t>(what)], 0U);
}

TEST(Device, AScanReportsTheMostUrgentForAnyLimit) {
  Tasks one;
  Sky sky(make_thrust_host_backend(one), ids_up_to(600));
  for (const std::uint32_t limit : {0U, 1U, 2U, 37U, 599U, 600U, 601U, 4'000'000'000U})
    EXPECT_EQ(sky.scan(2, limit), ids_up_to(std::min(limit, 600U))) << limit;
}

TEST(Device, AScanNeedsNoRoomForEveryPairAndWaitsOnce) {
  // The columns take 2.5 MB, and a list of the 400,000 pairs would take 6.4 MB.
  Tasks one;
  Sky sky(make_thrust_host_backend(one, 6'000'000), ids_up_to(10'000));
  EXPECT_EQ(sky.scan(40, 10), ids_up_to(10));
  const std::uint64_t waits = sky.backend->traffic().waits;
  EXPECT_EQ(sky.scan(40, 10), ids_up_to(10));
  EXPECT_EQ(sky.backend->traffic().waits, waits + 1);
}

TEST(Device, AScanWhoseCandidatesAllShareABucketIsDoneAgainWithMoreRoom) {
  constexpr std::uint32_t limit = 3;
  std::vector<Id> ids;
  for (Id id = 1; ids.size() < 200; ++id) {
    if (bucket_of(id, 2 * limit) == 0) ids.push_back(id);
  }
  Tasks one;
  Sky sky(make_thrust_host_backend(one), ids);
  ids.resize(limit);
  EXPECT_EQ(sky.scan(1, limit), ids);
  const std::uint64_t waits = sky.backend->traffic().waits;
  EXPECT_EQ(sky.scan(1, limit), ids);
  EXPECT_EQ(sky.backend->traffic().waits, waits + 2);
}

TEST(Device, ListsThatOutgrowTheirRoomComeBackWhole) {
  Tasks one;
  Sky sky(make_thrust_host_backend(one), ids_up_to(5000));
  const Sweep burst = Sky::probes(1, 0);
  std::vector<Reading> caught;
  sky.backend->flak(sky.scene, burst, caught);
  sky.backend->wait();
  EXPECT_EQ(caught.size(), 5000U);

  sky.backend->collide(sky.scene, sky.notes);
  sky.backend->wait();
  std::vector<Id> expired;
  expired.reserve(sky.notes.size());
  for (const Note& note : sky.notes) expired.push_back(note.id);
  std::ranges::sort(expired);
  EXPECT_EQ(expired, ids_up_to(5000));
}

TEST(Device, OnlyTheBodiesThatChangedAreSent) {
  Tasks one;
  Sky sky(make_thrust_host_backend(one), {1});
  std::vector<Body> bodies(5000, Body{.radius = 1});
  const auto bytes_to_show = [&] {
    const std::uint64_t before = sky.backend->traffic().bytes_to_device;
    sky.scene.show_bodies(0, bodies, {}, false);
    sky.backend->fly(sky.scene);
    return sky.backend->traffic().bytes_to_device - before;
  };
  EXPECT_GT(bytes_to_show(), bodies.size() * sizeof(Body));
  EXPECT_EQ(bytes_to_show(), 0U);
  for (const std::size_t row : {0, 77, 4999}) bodies[row].position.x = 5;
  EXPECT_EQ(bytes_to_show(), 3 * (sizeof(Body) + sizeof(void*)));
}

TEST(Device, RunningOutOfMemorySaysSoAndWhatToDo) {
  Tasks one;
  try {
    const Sky sky(make_thrust_host_backend(one, 3'000'000), ids_up_to(30'000));
    FAIL();
  } catch (const OutOfDeviceMemory& error) {
    EXPECT_STREQ(
        error.what(),
        "the GPU is out of memory: there is no room for another 1 MB. Launch fewer projectiles, fight a "
        "smaller batch, or use the simd back end");
  }
}

TEST(Device, ALoadDropsTheNotesOfATickThatWasCutShort) {
  Tasks one;
  Sky sky(make_thrust_host_backend(one), ids_up_to(100));
  const ColumnImage image = sky.backend->save();
  sky.backend->collide(sky.scene, sky.notes);
  sky.backend->load(image);
  sky.backend->collide(sky.scene, sky.notes);
  sky.backend->wait();
  EXPECT_EQ(sky.notes.size(), 100U);
}

TEST(Device, BodiesThatThereWasNoRoomToSendAreSentAfterALoad) {
  // The columns take 2.5 MB, and the crowd 1.3 MB. Its patches would take another 1.4 MB.
  Tasks one;
  Sky sky(make_thrust_host_backend(one, 5'000'000), {1});
  const ColumnImage image = sky.backend->save();
  const TreeNode leaf{.high = {{}, {}, {10}}};
  const Tree tree{.nodes = &leaf, .node_count = 1, .bounds = {{}, {0, 0, 10}}, .reach = 5};
  std::vector<Body> crowd(20'000, Body{.radius = 1});
  crowd.front() = Body{.previous = {0, 0, 10}, .position = {0, 0, 10}, .radius = 5, .id = 2, .alive = true};
  const auto show = [&](std::size_t count) {
    sky.scene.show_bodies(0, {crowd.data(), count}, {&tree, 1}, false);
    sky.backend->apply(sky.scene, {.block_count = 1}, sky.notes);
  };
  show(1);
  EXPECT_THROW(show(crowd.size()), OutOfDeviceMemory);

  sky.backend->load(image);
  show(1);
  sky.backend->collide(sky.scene, sky.notes);
  sky.backend->wait();
  ASSERT_EQ(sky.notes.size(), 1U);
  EXPECT_EQ(sky.notes.front().what, Happening::hit_unit);
}

TEST(ChoosingABackEnd, ProcessesTakeTheGpusInTurnInAnyLetterCase) {
  EXPECT_EQ(choose_backend("cuda", {}, 8, 0, 4), "cuda:0");
  EXPECT_EQ(choose_backend("CUDA", {}, 8, 3, 4), "cuda:3");
  EXPECT_EQ(choose_backend("Cuda", {}, 8, 5, 4), "cuda:1");
  EXPECT_EQ(choose_backend("cuda:2", {}, 8, 5, 4), "cuda:2");
  for (const char* name : {"cuda", "CUDA", "Cuda:12", "Thrust-Host"})
    EXPECT_TRUE(is_device_name(name)) << name;
  for (const char* name : {"simd", "auto", "cuda:", "cuda:-1", "cuda:1x", "cuda:99999999999", "cud"})
    EXPECT_FALSE(is_device_name(name)) << name;
}

TEST(ChoosingABackEnd, AutoTakesAGpuOnlyForManyProjectilesOverManyTicks) {
  const auto chosen = [](double in_flight, double ticks, std::uint32_t threads, double units = 0) {
    return choose_backend("auto", {ticks, in_flight * ticks, units * ticks}, threads, 1, 2);
  };
  EXPECT_EQ(chosen(1e6, 1800, 8), "cuda:1");
  EXPECT_EQ(chosen(1e5, 1800, 1), "cuda:1");
  EXPECT_EQ(chosen(1e5, 1800, 8), "simd");
  EXPECT_EQ(chosen(1e6, 30, 8), "simd");
  EXPECT_EQ(chosen(1e3, 1e6, 1), "simd");
  EXPECT_EQ(chosen(1e6, 1800, 8, 1e5), "simd");
  EXPECT_EQ(choose_backend("auto", {1800, 1e10, 0}, 8, 0, 0), "simd");
}

}  // namespace volley::kernels
