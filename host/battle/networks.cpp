#include "host/battle/networks.hpp"

#include <algorithm>

#include "host/battle/leak_causes.hpp"
#include "host/battle/network_orders.hpp"
#include "host/battle/relocation.hpp"
#include "host/battle/tokens.hpp"

namespace volley::battle {
namespace {

/// With fewer tracks than this in all, the networks finish sooner on one thread.
constexpr std::size_t tracks_worth_threads = 200;

}  // namespace

defence::MissileNews news_of(const state::Outcome& outcome) {
  using defence::MissileNews;
  using state::Fate;
  switch (outcome.fate) {
    case Fate::locked:
      return MissileNews::locked;
    case Fate::lost_target:
      return MissileNews::lost_target;
    case Fate::killed:
      return MissileNews::kill;
    case Fate::came_down:
      return outcome.other != 0 ? MissileNews::hit : MissileNews::end;
    case Fate::shot_down:
    case Fate::failed:
    case Fate::self_destructed:
    case Fate::faulted:
    case Fate::expired:
      break;
  }
  return MissileNews::end;
}

Networks::Networks(Core& core) : errands(core), core_(core), scans_(core.rules.model.teams.size()) {
  core.state.networks.assign(scans_.size(), defence::Network::start(core.rules.defence));
  networks_.reserve(scans_.size());
  for (defence::State& net : core.state.networks) {
    networks_.emplace_back(core.rules.defence, static_cast<std::uint8_t>(networks_.size()), net)
        .orders.noting = core.log.listing;
  }
}

void Networks::carry_out_orders(std::size_t team) {
  defence::Orders& orders = networks_[team].orders;
  if (!orders.list.empty()) carry_out(core_, static_cast<std::uint8_t>(team), orders);
}

template <class Work>
void Networks::each_team(kernels::Tasks& tasks, const Work& work) {
  std::size_t tracks = 0;
  for (const defence::State& net : core_.state.networks) tracks += net.tracks.count();
  tasks.share(networks_.size(), tracks < tracks_worth_threads ? scenario::max_teams : 1,
              [&](std::uint32_t /*worker*/, std::uint32_t begin, std::uint32_t end) {
                for (std::uint32_t team = begin; team < end; ++team) {
                  if (!networks_[team].state().sites.empty()) work(static_cast<std::uint8_t>(team));
                }
              });
}

void Networks::enrol_new_units() {
  for (units::Row& row = core_.state.rows_enrolled; row < core_.forces.rows(); ++row) {
    const units::Unit unit = core_.forces.unit(row);
    const scenario::UnitSpec& entry = core_.forces.entry_of(unit);
    if (core_.rules.defence.equipment[unit.type()].any())
      networks_[unit.team()].add_site({unit.id(), unit.type(), entry.rounds, entry.reloads});
    if (unit.spec().spotter) errands.start_spotting(row);
  }
}

void Networks::report_units(std::optional<std::uint32_t> beat) {
  units::Forces& forces = core_.forces;
  if (std::exchange(core_.state.reports_stale, false)) beat.reset();
  enrol_new_units();
  for (std::size_t team = 0; team < networks_.size(); ++team) {
    defence::Network& network = networks_[team];
    const std::vector<defence::Site>& sites = network.state().sites;
    for (defence::Index site = 0; site < sites.size(); ++site) {
      // A site may fire on any beat, so one that is moving reports on all of them.
      if (beat && network.beat_of(site) != *beat && !sites[site].report.under_way) continue;
      const units::Unit unit = forces.find(sites[site].unit);
      network.report_site(
          site, {unit.position(), unit.heading(), unit.active() && unit.team() == team, unit.hold_fire(),
                 unit.joined(), unit.radar_on(), unit.on_route() && relocation_of(forces, unit) > 0,
                 unit.velocity() != Vec3{}});
    }
    if (!network.review(forces.time())) continue;
    carry_out_orders(team);
    for (const defence::Site& site : sites) {
      if (const units::Unit unit = forces.find(site.unit); unit.team() == team)
        forces.set_emitting(unit.row, site.emitting);
    }
  }
}

void Networks::set_switch(std::uint8_t team, std::size_t number, bool on) {
  networks_[team].set_switch(number, on);
  carry_out_orders(team);
}

void Networks::order_fire(std::uint8_t team, const Vec3& point, int rounds) {
  // Artillery that an earlier command of this tick has spawned can take the mission.
  enrol_new_units();
  networks_[team].order_fire(core_.forces.time(), point, rounds);
  carry_out_orders(team);
}

bool Networks::scan_on(std::uint32_t beat) const {
  return beat == 0 ||
         std::ranges::any_of(networks_, [&](const auto& network) { return network.scans_on(beat); });
}

void Networks::plan_scan(units::ScanPlan& plan) {
  const std::uint32_t beat = core_.beat();
  report_units(beat);
  plan.known.clear();
  plan.passes.clear();
  plan.held.clear();
  for (std::size_t team = 0; team < networks_.size(); ++team) {
    scans_[team].scanning = !networks_[team].state().sites.empty() && networks_[team].scans_on(beat);
    if (!scans_[team].scanning) continue;
    scans_[team].first_pass = plan.passes.size();
    const defence::ScanRequest& request = networks_[team].plan_scan(core_.forces.time(), beat);
    for (const defence::Token target : request.known) {
      if (target) plan.known.push_back({Tokens::reveal(target), static_cast<std::uint8_t>(team)});
    }
    auto revisit = request.revisits.begin();
    for (defence::Index number = 0; number < request.passes.size(); ++number) {
      for (; revisit != request.revisits.end() && revisit->pass == number; ++revisit)
        plan.held.push_back(Tokens::reveal(revisit->target));
      const defence::Pass& pass = request.passes[number];
      plan.passes.push_back({pass.radar, pass.antenna, pass.heading, pass.hold_arc,
                             static_cast<std::uint8_t>(team), pass.classes, pass.search_limit,
                             static_cast<std::uint32_t>(plan.held.size())});
    }
    scans_[team].end_pass = plan.passes.size();
  }
}

void Networks::receive(const shots::Scan& scan, kernels::Tasks& tasks) {
  each_team(tasks, [&](std::uint8_t team) {
    auto& [scanning, first_pass, end_pass, contacts] = scans_[team];
    if (!scanning) return;
    contacts.clear();
    for (std::size_t pass = first_pass; pass < end_pass; ++pass) {
      for (const units::Sighting& seen : scan.sightings(pass)) {
        contacts.push_back(
            {static_cast<defence::Index>(pass - first_pass), Tokens::of(seen.target), &scan.plot_of(seen)});
      }
    }
    networks_[team].receive(core_.forces.time(), contacts);
  });
  for (std::size_t team = 0; team < networks_.size(); ++team) carry_out_orders(team);
}

void Networks::list_assets(std::uint8_t team) {
  std::vector<defence::Asset>& assets = networks_[team].assets();
  assets.clear();
  core_.forces.each_alive([&](const units::Unit& unit) {
    if (unit.fights(team) || unit.domain() == Domain::air) return;
    if (const auto& keep_out = core_.rules.keep_out_of(unit))
      assets.push_back({unit.id(), unit.position(), keep_out->distance, keep_out->height});
  });
}

void Networks::decide(kernels::Tasks& tasks) {
  if (core_.state.reports_stale) report_units();
  const double now = core_.forces.time();
  for (const state::Outcome& outcome : core_.state.shooting.outcomes) {
    if (!outcome.interceptor) continue;
    networks_[outcome.team].hear(now, outcome.shot, news_of(outcome), Tokens::of(outcome.other));
    carry_out_orders(outcome.team);
  }
  if (errands.next_tick() <= core_.forces.tick()) errands.run(networks_, tasks);
  if (std::ranges::none_of(networks_, [&](const defence::Network& network) { return now >= network.due(); }))
    return;
  each_team(tasks, [&](std::uint8_t team) {
    defence::Network& network = networks_[team];
    if (now < network.due()) return;
    if (network.needs_assets()) list_assets(team);
    network.assess(now, core_.shots.fixes);
  });
  // Shots take their ids in turn, so the teams fire one after another.
  for (std::size_t team = 0; team < networks_.size(); ++team) {
    defence::Network& network = networks_[team];
    if (now < network.due()) continue;
    network.orders.forecast = core_.shots.forecast(static_cast<std::uint8_t>(team));
    network.fire(now);
    carry_out_orders(team);
  }
}

std::uint32_t Networks::next_work() const {
  if (core_.state.reports_stale || scan_on(1)) return 0;
  double due = defence::far_off;
  for (const defence::Network& network : networks_) due = std::min(due, network.due());
  return std::min(core_.rules.model.tick_at(due), errands.next_tick());
}

void Networks::judge(std::span<const kernels::Note> notes, std::vector<shots::Verdict>& verdicts) const {
  verdicts.assign(notes.size(), {});
  LeakCauses causes(core_);
  for (std::size_t i = 0; i < notes.size(); ++i) {
    if (!shots::is_strike(notes[i].what)) continue;
    const state::ShotRow& threat = *core_.state.shots.find(notes[i].id);
    verdicts[i].reason = reason_for(threat, notes[i].seen);
    if (core_.log.listing) verdicts[i].cause = causes.of(threat, verdicts[i].reason);
  }
}

/// `seen`: it was once in some radar's view.
LeakReason Networks::reason_for(const state::ShotRow& threat, bool seen) const {
  LeakReason reason = std::max(seen ? LeakReason::no_firm_track : LeakReason::never_seen, threat.verdict);
  for (std::size_t team = 0; team < networks_.size(); ++team) {
    if (core_.rules.model.are_enemies(static_cast<int>(team), threat.team))
      reason = std::max(reason, networks_[team].verdict(Tokens::of(threat.id)).value_or(reason));
  }
  return reason;
}

NetworkView Networks::view(std::uint8_t team) const {
  NetworkView view = networks_[team].view(core_.forces.time(), &Tokens::reveal);
  // A missile that ended in the last tick is not heard from until the next.
  std::erase_if(view.missiles,
                [&](const MissileView& missile) { return core_.shots.fix(missile.id) == nullptr; });
  for (MissileView& missile : view.missiles) missile.position = core_.shots.fix(missile.id)->position;
  return view;
}

void Networks::check() const {
  for (const defence::Network& network : networks_) {
    network.check();
    for (const defence::Site& site : network.state().sites)
      state::require(static_cast<bool>(core_.forces.find(site.unit)), "a site has no unit");
  }
  errands.check();
}

}  // namespace volley::battle
