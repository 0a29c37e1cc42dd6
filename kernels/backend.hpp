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

/// What has passed between the host and a device.
struct Traffic {
  std::uint64_t launches = 0;
  std::uint64_t copies = 0;  ///< And fills.
  std::uint64_t waits = 0;
  std::uint64_t outgrown = 0;  ///< How often a buffer was too small, which costs waits of its own.
  std::uint64_t bytes_to_host = 0;
  std::uint64_t bytes_to_device = 0;
  double seconds_waited = 0;
  bool waiting = false;  ///< At this moment. `thrust-host` runs its kernels then.
};

/// Holds the columns and runs the kernels over them. Readings and notes come in no particular order.
///
/// A device only queues its work. The results of sense(), flak(), apply(), collide() and hash() are there
/// after the next wait(), and until then their arguments must stay where they are. Wait between a scan and
/// any change to the columns, since a scan that runs out of room is done again.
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

  /// Whether it works apart from the host. The three functions after this matter only if it does.
  [[nodiscard]] virtual bool is_device() const { return false; }
  virtual void wait() {}
  /// Lets read() answer for these slots, as they are now, with no wait but the next.
  virtual void foresee(const Scene& /*scene*/, std::span<const Slot> /*slots*/) {}
  /// Keeps apply(), fly() and collide() to some worlds, so that the host can work on the others meanwhile.
  virtual void focus(WorldRange /*worlds*/) {}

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

class OutOfDeviceMemory : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The work that a back end is wanted for, summed over all its ticks.
struct Workload {
  double ticks = 0;
  double projectile_ticks = 0;
  double unit_ticks = 0;
};

/// Whether a GPU is expected to do the kernels' work in half the time that this many threads need.
bool gpu_should_pay(const Workload& work, std::uint32_t threads);

/// The name in the form that the other functions here take, with `auto` decided and a GPU's number added.
/// `turn` numbers the processes of one machine, which take its `gpus` in turn. It does not check the name.
std::string choose_backend(const std::string& name, const Workload& work, std::uint32_t threads,
                           std::uint32_t turn, std::uint32_t gpus);
/// The same, for this machine's GPUs. It starts their driver only if it might choose one.
std::string choose_backend(const std::string& name, const Workload& work, std::uint32_t threads,
                           std::uint32_t turn = 0);

/// Whether a name is `cuda`, `cuda:N` or `thrust-host`.
bool is_device_name(const std::string& name);

/// `tasks` must outlive the back end.
std::unique_ptr<Backend> make_backend(const std::string& name, Tasks& tasks, const Workload& work = {});

/// Every back end that can run here, with each SIMD instruction set as `simd:NAME`.
std::vector<std::string> available_backends();
/// Back ends' names match in any letter case.
bool same_name(const std::string& a, const std::string& b);

}  // namespace volley::kernels
