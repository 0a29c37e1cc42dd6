#include "host/defence/doctrine.hpp"

namespace volley::defence {
namespace {

using doctrine::Input;

constexpr std::uint32_t ripple_switch = 1;
constexpr std::uint32_t salvo_switch = 2;

void act_on(Track& track, doctrine::Act act, int rule) {
  using doctrine::Act;
  switch (act) {
    case Act::hold:
    case Act::engage:
      track.held_by_rule = act == Act::hold ? rule : 0;
      break;
    case Act::shoot_look_shoot:
      track.method = scenario::FireMethod::shoot_look_shoot;
      break;
    case Act::ripple:
      track.method = scenario::FireMethod::ripple;
      break;
    case Act::salvo:
      track.method = scenario::FireMethod::salvo;
      break;
    case Act::prefer_active:
      track.preference = scenario::Guidance::active;
      break;
    case Act::prefer_illuminated:
      track.preference = scenario::Guidance::illuminated;
  }
}

}  // namespace

Doctrine::Doctrine(const Cycle& cycle) : cycle_(cycle), method_(cycle.spec().method) {
  const State& net = cycle.net;
  if ((net.switches & ripple_switch) != 0) method_ = scenario::FireMethod::ripple;
  if ((net.switches & salvo_switch) != 0) method_ = scenario::FireMethod::salvo;
  if (cycle.rules.doctrine.empty()) return;

  inputs_.switches = net.switches;
  inputs_[Input::time] = static_cast<float>(cycle.now);
  inputs_[Input::tracks] = static_cast<float>(net.tracks.count());
  for (const Site& site : net.sites) {
    if (site.emitting)
      inputs_[Input::free_channels] +=
          static_cast<float>(cycle.equipment_of(site).channels() - site.channels_in_use);
  }
  for (const Rack& rack : net.racks) {
    const Interceptor& interceptor = cycle.interceptor_of(net.arms[rack.arm]);
    if (!net.sites[rack.site].active() || interceptor.layer() != outer) continue;
    const bool active = interceptor.guidance() == scenario::Guidance::active;
    inputs_[active ? Input::stock_active : Input::stock_illuminated] += static_cast<float>(rack.loaded);
    inputs_[Input::stock] += static_cast<float>(rack.loaded);
    inputs_[Input::reserve] += static_cast<float>(rack.reserve);
  }
}

void Doctrine::read_track(const Track& track) {
  const State& net = cycle_.net;
  const Index post = net.scheduler.master != nowhere ? net.scheduler.master : 0;
  inputs_[Input::track_class] = static_cast<float>(track.threat_class);
  inputs_[Input::speed] = length(track.velocity);
  inputs_[Input::height] = track.position.z - cycle_.map.surface(track.position);
  inputs_[Input::range] = level_distance(track.position, net.sites[post].report.position);
  inputs_[Input::tll] = track.last_launch ? cycle_.until(*track.last_launch) : -1;
  inputs_[Input::tof] = cycle_.until(track.deadline);
  inputs_[Input::shots] = static_cast<float>(track.chances[outer].fired);
  inputs_[Input::sdt] = track.self_defence ? 1 : 0;
  inputs_[Input::threatens] = track.threatens ? 1 : 0;
  inputs_[Input::weaving] = track.habits.weaves ? 1 : 0;
  inputs_[Input::radar_hunter] = track.habits.hunts_radars ? 1 : 0;
}

void Doctrine::apply(Track& track) {
  const Rulebook& rules = cycle_.rules;
  track.method = method_;
  track.preference =
      track.threat_class <= ThreatClass::ram ? scenario::Guidance::active : scenario::Guidance::illuminated;
  track.held_by_rule = 0;
  if (rules.doctrine.empty()) return;
  read_track(track);
  int number = 0;
  for (const scenario::DoctrineSpec& entry : rules.doctrine) {
    ++number;
    if ((entry.team && entry.team.index != cycle_.team) || !entry.compiled->applies(inputs_)) continue;
    for (const doctrine::Act act : entry.compiled->acts) act_on(track, act, number);
  }
}

}  // namespace volley::defence
