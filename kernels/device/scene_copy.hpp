// The device's copy of a scene's tables.
#pragma once

#include <deque>
#include <span>
#include <vector>

#include "kernels/device/link.hpp"

namespace volley::kernels {

/// New contents for one line of the device's memory, which is the size of a body.
struct Patch {
  static constexpr std::uint32_t size = sizeof(Body) / sizeof(std::uint32_t);
  std::uint32_t* to;
  std::uint32_t words[size];
};

/// The host keeps a shadow of what the device has, and sends only the lines of a table that differ from it.
class SceneCopy {
 public:
  SceneCopy(Link& link, Tasks& tasks);

  /// Sends any new profiles and grounds. The columns are left for the caller to fill in.
  Frame frame_of(const Scene& scene);
  /// Sends the patches that bring some worlds' tables up to date, and returns them as the device sees them.
  /// The host's tables of other worlds are not read, since they may have moved.
  std::span<const Patch> patches_for(const Scene& scene, WorldRange worlds);
  /// The scene may now have other tables under the same versions.
  void distrust();
  /// Whether any profile has a seeker that searches for a new target.
  [[nodiscard]] bool has_searchers() const { return has_searchers_; }

 private:
  /// Some whole lines of the device's memory, and their shadow.
  struct Region {
    std::byte* there = nullptr;
    std::byte* shadow = nullptr;
    std::size_t bytes = 0;
  };

  /// Regions are cut from these, and never move.
  struct Slab {
    DeviceBuffer there;
    std::vector<std::byte> shadow;
  };

  /// A part of a table to compare with its shadow.
  struct Comparison {
    const std::byte* here;
    Region region;
  };

  struct Forest {
    std::vector<Tree> trees;  ///< Pointing at the device's nodes.
    Region region;
    std::vector<Region> nodes;
  };

  struct WorldCopy {
    std::uint64_t version = 0;
    Region bodies, domes, waypoints;
    Forest body_trees, dome_trees;
  };

  struct alignas(64) PatchList {
    std::vector<Patch> patches;
  };

  void send_grounds(std::vector<GroundView> grounds);
  void make_room(Region& region, std::size_t bytes);
  void compare_later(const void* table, const Region& region, std::size_t begin, std::size_t end);
  template <class T>
  const T* keep(Region& region, const T* table, std::size_t count);
  const Tree* keep(Forest& forest, const Tree* trees, std::size_t count);
  void keep(WorldCopy& copy, WorldFrame& world);
  std::span<const Patch> send_differences();

  Link& link_;
  Tasks& tasks_;
  Frame frame_;
  std::size_t profile_count_ = 0;
  bool has_searchers_ = false;
  DeviceBuffer air_, profiles_, grounds_, patches_;
  std::deque<DeviceBuffer> ground_tables_;
  std::size_t ground_count_ = 0;

  std::deque<Slab> slabs_;
  Region unused_;  ///< The rest of the last slab.
  std::vector<WorldCopy> copies_;
  std::vector<WorldFrame> worlds_;  ///< Pointing at the device's tables.
  Region worlds_region_;
  std::vector<Comparison> comparisons_;
  std::size_t bytes_to_compare_ = 0;
  std::vector<PatchList> found_;  ///< By each worker.
};

}  // namespace volley::kernels
