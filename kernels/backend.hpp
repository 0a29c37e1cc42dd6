#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "kernels/column_store.hpp"
#include "kernels/scene.hpp"
#include "kernels/tasks.hpp"

namespace volley::kernels {

/// What the launch stage changes.
struct Edits {
  std::uint32_t block_count = 0;
  std::vector<BlockEdit> blocks;
  std::vector<Spawn> spawns;
  std::vector<Order> orders;  ///< Sorted by slot, then sequence.
};

struct Traffic {
  std::uint64_t launches = 0;
  std::uint64_t bytes_to_host = 0;
  std::uint64_t bytes_to_device = 0;
};

/// Holds the columns and runs the kernels over them. Readings and notes come in no particular order.
class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  [[nodiscard]] virtual std::string name() const = 0;

  /// Appends what each revisit sees, and the best `limit` projectiles that each probe's search finds.
  virtual void sense(const Scene& scene, const Sweep& sweep, std::vector<Reading>& readings) = 0;
  /// Appends, perhaps more than once, each projectile that was inside a burst when it went off in the last
  /// tick.
  virtual void flak(const Scene& scene, const Sweep& bursts, std::vector<Reading>& caught) = 0;
  virtual void apply(const Scene& scene, const Edits& edits, std::vector<Note>& notes) = 0;
  virtual void fly(const Scene& scene) = 0;
  virtual void collide(const Scene& scene, std::vector<Note>& notes) = 0;
  virtual void remove(std::span<const Slot> slots) = 0;
  /// Replaces `readings` with one for each slot.
  virtual void read(std::span<const Slot> slots, std::vector<Reading>& readings) = 0;
  /// Overwrites one sum for each world.
  virtual void hash(std::span<std::uint64_t> sums) = 0;

  /// The id, label, position, velocity and acceleration columns, where the host can read them.
  virtual Columns view() = 0;
  [[nodiscard]] virtual ColumnImage save() const = 0;
  virtual void load(const ColumnImage& image) = 0;
  [[nodiscard]] virtual Traffic traffic() const { return {}; }
};

/// The named back end does not exist, or cannot run here.
class Unavailable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// `auto` takes the GPU if one answers and `expected_projectiles` would keep it busy. `tasks` must outlive
/// the back end.
std::unique_ptr<Backend> make_backend(const std::string& name, Tasks& tasks,
                                      std::size_t expected_projectiles = 0);

/// Every back end that can run here, with each SIMD instruction set as `simd:NAME`.
std::vector<std::string> available_backends();
/// Back ends' names match in any letter case.
bool same_name(const std::string& a, const std::string& b);

}  // namespace volley::kernels
