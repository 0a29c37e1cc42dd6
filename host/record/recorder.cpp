#include "host/record/recorder.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <optional>
#include <stdexcept>
#include <unordered_map>
#include <utility>

#include "host/record/run_writer.hpp"

namespace volley::record {
namespace {

// A frame costs as much as several ticks of the same battle, and a state hash as much as one. Small battles
// can afford them often, and large ones have them spaced out to keep recording a small share of the work.
constexpr double rows_a_second = 25'000;
constexpr double shortest_frame_gap = 0.1;
constexpr double longest_frame_gap = 4;
constexpr std::uint64_t projectiles_hashed_a_tick = 256;
/// A unit, with its pilot or its tracks, takes as long to hash as this many projectiles.
constexpr std::uint64_t unit_hash_weight = 3;
constexpr double status_gap = 0.5;

constexpr std::size_t send_bytes = 1 << 20;
/// While the writer is busy, a paced battle's rows gather up to here before it is made to wait.
constexpr std::size_t paced_bytes = 16 << 20;

/// Rounds to a multiple of 1 / `steps`. The low bits, which are noise to a compressor, become zero.
Vec3 rounded(float x, float y, float z, float steps) {
  // Adding this leaves no room for a fraction in a double.
  constexpr double shift = 0x1.8p52;
  const auto snap = [&](float value) { return static_cast<float>((value * steps + shift) - shift) / steps; };
  return {snap(x), snap(y), snap(z)};
}

RecordingInfo opening_info(const Battle& battle) {
  const Scenario& scenario = battle.scenario();
  return {.name = scenario.name(),
          .scenario = scenario.resolved(),
          .written_by = store::this_release(),
          .player = scenario.player(),
          .seed = battle.seed(),
          .tick_rate = scenario.tick_rate(),
          .width = scenario.width(),
          .depth = scenario.depth(),
          .sea_level = scenario.sea_level(),
          .terrain = scenario.terrain(),
          .teams = scenario.teams(),
          .weapons = scenario.weapons(),
          .types = scenario.types(),
          .summary = battle.summary(),
          .start = battle.tick() == 0 ? Start{} : Start{.tick = battle.tick(), .save = battle.save()}};
}

}  // namespace

/// What is recorded depends on the battle alone. The clock decides only when it is saved.
class Recorder::Writer {
 public:
  Writer(const std::string& path, const Battle& battle, const RecordOptions& options)
      : battle_(battle),
        options_(options),
        tick_rate_(battle.scenario().tick_rate()),
        statuses_(battle.scenario().teams().size()) {
    add_statuses();
    add_frame();
    file_.emplace(path, opening_info(battle), options.paced, rows_);
  }

  void after_step() {
    if (battle_.tick() == ticks_) return;
    if (battle_.tick() != ticks_ + 1) throw std::logic_error("a recorder must see every tick");
    add_commands();
    for (const Event& event : battle_.events()) add_event(event);
    ++ticks_;
    const bool frame = frame_due();
    const bool hash = frame || ticks_ - last_hash_ > hash_cost() / projectiles_hashed_a_tick;
    if (hash) last_hash_ = ticks_;
    add(TickRow{event_hash(battle_.events()), hash ? battle_.state_hash() : 0});
    if (ticks_ - last_status_ >= status_gap * tick_rate_) add_statuses();
    if (frame) add_frame();
    hand_over(frame);
  }

  void finish() {
    after_step();
    if (last_frame_ != ticks_) {
      add_statuses();
      add_frame();
    }
    file_->finish(rows_, battle_.done() ? Ending::complete : Ending::stopped, ticks_, battle_.state_hash());
  }

 private:
  using Clock = std::chrono::steady_clock;

  template <class Row>
  void add(const Row& row) {
    rows_.add(row);
    ++lengths_[Row::table];
  }

  [[nodiscard]] std::uint64_t in_flight() const {
    return battle_.threats().in_flight + battle_.interceptors().in_flight;
  }
  [[nodiscard]] std::uint64_t things() const { return in_flight() + lengths_[roster_table]; }
  [[nodiscard]] std::uint64_t hash_cost() const {
    return in_flight() + unit_hash_weight * lengths_[roster_table];
  }

  [[nodiscard]] bool frame_due() const {
    if (options_.frame_rate > 0) {
      const auto frames_by = [&](std::uint32_t tick) {
        return std::floor(tick * options_.frame_rate / tick_rate_);
      };
      return frames_by(ticks_) > frames_by(ticks_ - 1);
    }
    const double gap =
        std::clamp(static_cast<double>(things()) / rows_a_second, shortest_frame_gap, longest_frame_gap);
    return ticks_ - last_frame_ >= std::round(gap * tick_rate_);
  }

  void hand_over(bool at_frame) {
    const bool save = at_frame && Clock::now() >= next_save_;
    const std::size_t bytes = rows_.bytes();
    if ((!save && bytes < send_bytes) || (options_.paced && bytes < paced_bytes && file_->busy())) return;
    file_->send(rows_, save);
    if (!save) return;
    // Saves come sooner at first, so that even a run killed early leaves something.
    save_gap_ = std::min<Clock::duration>(2 * save_gap_, std::chrono::seconds(1));
    next_save_ = Clock::now() + save_gap_;
  }

  void add_commands() {
    for (const Command& command : battle_.commands()) {
      for (std::string rest = format_command(command);;) {
        const CommandRow row{ticks_, decltype(row.text)(rest)};
        add(row);
        const std::size_t kept = row.text.str().size();
        if (kept == rest.size()) break;
        rest.replace(0, kept, 1, CommandRow::continued);
      }
    }
  }

  std::uint16_t reason_number(const char* reason) {
    const auto [known, fresh] = reason_numbers_.try_emplace(reason, 0);
    if (!fresh) return known->second;
    // One word may be at several addresses.
    const auto same = std::find(reasons_.begin(), reasons_.end(), reason);
    known->second = static_cast<std::uint16_t>(same - reasons_.begin());
    if (same == reasons_.end()) {
      reasons_.emplace_back(reason);
      add(ReasonRow{decltype(ReasonRow::name)(reason)});
    }
    return known->second;
  }

  void add_event(const Event& event) {
    if (event.kind == EventKind::spawn) first_teams_.emplace(event.id, event.team);
    add(EventRow{event.time, event.tick, static_cast<std::uint8_t>(event.kind), event.team, event.weapon,
                 event.id, event.other, event.unit, event.position, event.value,
                 reason_number(event.reason)});
  }

  void add_statuses() {
    last_status_ = ticks_;
    for (std::size_t team = 0; team < statuses_.size(); ++team) {
      const NetworkView view = battle_.network(battle_.scenario().teams()[team]);
      StatusRow row{ticks_, static_cast<std::uint8_t>(team), decltype(row.state)(view.state), {}};
      for (std::size_t i = 0; i < row.lines.size(); ++i) {
        row.lines[i] = decltype(row.lines)::value_type(view.status[i]);
      }
      std::optional<StatusRow>& last = statuses_[team];
      const bool changed = last ? last->state != row.state || last->lines != row.lines
                                : std::string_view(view.state) != "stopped";
      if (changed) add(*(last = row));
    }
  }

  void add_projectiles() {
    const ProjectileColumns in = battle_.projectiles();
    for (std::size_t i = 0; i < in.id.size(); ++i) {
      if (in.id[i] == 0) continue;
      const std::uint32_t label = in.label[i];
      add(ProjectileRow{in.id[i], weapon_of(label), team_of(label), is_interceptor(label),
                        rounded(in.x[i], in.y[i], in.z[i], 64), rounded(in.vx[i], in.vy[i], in.vz[i], 16)});
    }
  }

  void add_units() {
    const std::span<const UnitView> units = battle_.units();
    for (const UnitView& unit : units.subspan(lengths_[roster_table])) {
      const std::uint8_t team = first_teams_.try_emplace(unit.id, unit.team).first->second;
      add(RosterRow{unit.id, unit.type, team, static_cast<std::uint8_t>(unit.domain), unit.helicopter,
                    decltype(RosterRow::name)(unit.name)});
    }
    first_teams_.clear();
    for (const UnitView& unit : units) {
      add(UnitRow{unit.id, unit.position, unit.velocity, unit.heading, unit.health, unit.radar_range,
                  unit.radar_arc, unit.present, unit.hold_fire, unit.radar_on, unit.disabled, unit.stunned,
                  unit.team, unit.shield});
    }
  }

  void add_teams() {
    const Score score = battle_.score();
    teams_.resize(score.teams.size());
    for (std::size_t team = 0; team < teams_.size(); ++team) {
      const auto& [name, spent, lost, incoming, done, taken] = score.teams[team];
      TeamRow row{0,
                  static_cast<std::uint8_t>(team),
                  name == score.winner,
                  spent,
                  lost,
                  incoming.launched,
                  incoming.intercepted,
                  incoming.leaked,
                  done,
                  taken};
      if (std::exchange(teams_[team], row) == row) continue;
      row.tick = ticks_;
      add(row);
    }
  }

  void add_frame() {
    last_frame_ = ticks_;
    add_projectiles();
    add_units();
    add_teams();
    FrameRow row{ticks_, battle_.time(), battle_.threats(), battle_.interceptors(), {}};
    std::copy_n(lengths_.begin(), row.ends.size(), row.ends.begin());
    add(row);
  }

  const Battle& battle_;
  RecordOptions options_;
  int tick_rate_;
  std::uint32_t ticks_ = battle_.tick();
  std::uint32_t last_frame_ = ticks_;
  std::uint32_t last_hash_ = ticks_;
  std::uint32_t last_status_ = ticks_;
  Clock::duration save_gap_ = std::chrono::milliseconds(125);
  Clock::time_point next_save_ = Clock::now() + save_gap_;
  std::array<std::uint64_t, run_table_count> lengths_{};
  std::vector<std::string_view> reasons_;
  std::unordered_map<const char*, std::uint16_t> reason_numbers_;
  /// Of the units spawned since the last frame, which may change sides before the next puts them on the
  /// roster.
  std::unordered_map<Id, std::uint8_t> first_teams_;
  std::vector<std::optional<StatusRow>> statuses_;
  std::vector<std::optional<TeamRow>> teams_;  ///< As last written, but for the tick.
  RunRows rows_;
  std::optional<RunWriter> file_;
};

Recorder::Recorder(const std::string& path, const Battle& battle, const RecordOptions& options)
    : writer_(std::make_unique<Writer>(path, battle, options)) {}

Recorder::~Recorder() = default;

void Recorder::after_step() {
  if (writer_) writer_->after_step();
}

void Recorder::finish() {
  if (const std::unique_ptr<Writer> writer = std::move(writer_)) writer->finish();
}

}  // namespace volley::record
