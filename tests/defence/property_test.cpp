// What must hold in any battle, and of the network's parts.
#include <algorithm>
#include <filesystem>
#include <random>

#include "host/battle/networks.hpp"
#include "host/battle/tokens.hpp"
#include "tests/defence/script.hpp"
#include "tests/support/scratch.hpp"

namespace volley::test {
namespace {

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}
  int below(int limit) { return static_cast<int>(engine_() % static_cast<unsigned>(limit)); }
  float between(int low, int high) { return static_cast<float>(low + below(high - low)); }
  const char* of(std::initializer_list<const char*> words) {
    return words.begin()[below(static_cast<int>(words.size()))];
  }

 private:
  std::mt19937 engine_;
};

/// Both teams have defences and raids. Only commands harm a launcher, so that its stock can always be
/// counted.
Script random_battle(unsigned seed) {
  Dice dice(seed);
  const char* method = dice.of({"shoot_look_shoot", "ripple", "salvo"});
  Script script(90, fmt::format("seed = {}\ndefence.method = '{}'\nworld.scan_period = {}", seed, method,
                                dice.of({"0.5", "0.5", "0.2", "1"})));
  const std::initializer_list<const char*> types{"sam_battery",        "sam_illuminated", "sam_two_pulse",
                                                 "sam_counter_rocket", "mobile_launcher", "gun_turret",
                                                 "short_range_sam",    "escort_ship"};
  for (const char* type : types) script.set(fmt::format("type.{}.mitigation=100", type));
  for (const char* threat : {"ballistic_short", "ballistic_weaver"})
    script.set(fmt::format("weapon.{}.potency=100", threat));
  for (const std::string team : {"blue", "red"}) {
    const int home = team == "blue" ? 100 : 1100;
    const std::string side = fmt::format("team = '{}'\nheading = {}", team, team == "blue" ? 0 : 180);
    script.unit(team + "_post", "command_radar", 750, static_cast<float>(home), side);
    for (int unit = 0; unit < 4; ++unit) {
      const char* type = dice.of(types);
      const float x = dice.between(500, 1000);
      script.unit(fmt::format("{}{}", team, unit), type, x, dice.between(home, home + 300), side);
    }
    for (int raid = 0; raid < 3; ++raid) {
      const char* weapon = dice.of({"direct", "cruise", "cruise_fast", "rocket", "shell", "ballistic_short",
                                    "ballistic_weaver", "radar_hunter"});
      const int count = 1 + dice.below(25);
      const int start = dice.below(30);
      const std::string timing = fmt::format("team = '{}'\nstart = {}\ninterval = {}\nspread = 150", team,
                                             start, dice.of({"0", "0.3", "2"}));
      const std::string from = fmt::format("[{}, {}]", dice.between(200, 1300), home + 150);
      script.raid(weapon, count, timing, from,
                  fmt::format("target = '{}{}'", team == "blue" ? "red" : "blue", dice.below(4)));
    }
    script.add(
        fmt::format("[[unit]]\ntype = 'drone'\nteam = '{}'\nposition = [100, 750, 80]\nroute = [[750, 200], "
                    "[750, 1300]]\nloop = true",
                    team));
    const int hold = 10 + dice.below(90);
    script.command(hold, "hold_fire", "team = '" + team + "'");
    script.command(hold + 1 + dice.below(14), "weapons_free", "team = '" + team + "'");
    script.command(20 + dice.below(120), "destroy", "unit = '" + team + "_post'");
  }
  return script;
}

/// Follows one battle's events and views, and fails the test where they disagree.
class Auditor {
 public:
  void after_tick(Battle& battle) {
    const ThreatCounts& threats = battle.threats();
    ASSERT_EQ(threats.launched, threats.intercepted + threats.leaked + threats.expired + threats.in_flight);
    // The network hears of a missile's end in the next tick.
    const bool check = !just_ended_.empty() || battle.tick() % 30 == 1;
    for (const Id id : just_ended_) flying_.erase(id);
    just_ended_.clear();
    for (const UnitView& unit : battle.units()) team_of_[unit.id] = unit.team;
    for (const Event& event : battle.events()) read(event);
    for (std::uint8_t team = 0; check && team < 2; ++team)
      check_network(battle.network(team == 0 ? "blue" : "red"), team);
  }

  int shots = 0;

 private:
  void read(const Event& event) {
    const std::string_view reason = event.reason;
    if (event.kind == EventKind::launch) {
      team_of_[event.id] = event.team;
      if (reason != "interceptor") return;
      flying_[event.id] = event.team;
      ++spent_[{event.team, event.weapon}];
    } else if (event.kind >= EventKind::impact && event.kind <= EventKind::expire) {
      if (flying_.contains(event.id)) just_ended_.push_back(event.id);
      if (event.kind == EventKind::impact && !reason.empty()) check_verdict(event.id, reason);
    } else if (event.kind == EventKind::track) {
      tracked_.insert(event.id);
    } else if (event.kind == EventKind::link && (reason == "handed_over" || reason == "retargeted")) {
      fired_on_.insert(event.other);
    } else if (event.kind == EventKind::engagement &&
               (reason.starts_with("fired") || reason == "ripple" || reason == "salvo")) {
      ++shots;
      fired_on_.insert(event.id);
      EXPECT_NE(team_of_.at(event.id), event.team) << "fired at a friend";
      EXPECT_GE(event.value, 0) << "fired after the last launch";
    }
  }

  void check_verdict(Id threat, std::string_view reason) const {
    if (reason == "never_seen") {
      EXPECT_FALSE(tracked_.contains(threat)) << threat;
    } else if (reason != "no_firm_track") {
      EXPECT_TRUE(tracked_.contains(threat)) << threat;
    }
    if (reason != "no_channel") {
      EXPECT_EQ(reason == "missed", fired_on_.contains(threat)) << threat << " " << reason;
    }
  }

  void check_network(const NetworkView& view, std::uint8_t team) {
    for (const StockView& stock : view.stocks) {
      const int total = stock.loaded + stock.reserve + spent_[{team, stock.weapon}];
      EXPECT_EQ(issued_.try_emplace({team, stock.weapon}, total).first->second, total)
          << "rounds were made or lost";
    }
    const auto flying =
        std::count_if(flying_.begin(), flying_.end(), [&](const auto& shot) { return shot.second == team; });
    int reservations = 0;
    for (const TrackView& track : view.tracks) {
      EXPECT_GE(track.missiles, 0);
      reservations += track.missiles;
    }
    EXPECT_LE(reservations, flying) << "a reservation outlived its missile";
    EXPECT_LE(view.channels_in_use, flying);
    EXPECT_GE(view.channels_in_use, 0);
  }

  std::map<Id, std::uint8_t> team_of_;
  std::map<Id, std::uint8_t> flying_;
  std::vector<Id> just_ended_;
  std::set<Id> tracked_;
  std::set<Id> fired_on_;
  std::map<std::pair<int, int>, int> spent_;
  std::map<std::pair<int, int>, int> issued_;
};

TEST(RandomBattles, KeepTheirBooks) {
  int shots = 0;
  for (unsigned seed = 1; seed <= 20 && !HasFailure(); ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    Auditor auditor;
    random_battle(seed).watch([&](Battle& battle) {
      if (!HasFailure()) auditor.after_tick(battle);
    });
    shots += auditor.shots;
  }
  EXPECT_GT(shots, 500);
}

TEST(RandomBattles, GiveOneHashWatchedOrNotAndAfterARollback) {
  for (unsigned seed = 31; seed <= 33; ++seed) {
    const Script script = random_battle(seed);
    const std::uint64_t watched = script
                                      .watch([](Battle& battle) {
                                        if (battle.tick() % 7 == 0) static_cast<void>(battle.network("blue"));
                                      })
                                      .summary.state_hash;
    Battle battle(script.scenario(), {.backend = "scalar", .threads = 1, .events = false});
    while (battle.time() < 25) battle.step();
    const Snapshot snapshot = battle.snapshot();
    while (battle.time() < 40) battle.step();
    battle.restore(snapshot);
    while (!battle.done()) battle.step();
    EXPECT_EQ(battle.state_hash(), watched) << "seed " << seed;
  }
}

TEST(Swamping, ASwampedBatteryStillSpendsItsRoundsWell) {
  Script script(70);
  const Fought fought =
      script.battery("reloads = 0").raid("harmless", 5000, "interval = 0.008\nspread = 100").fight();
  EXPECT_EQ(fought.summary.interceptors.fired, 40U);
  EXPECT_GE(fought.summary.threats.intercepted, 30U);
}

TEST(Isolation, TheNetworkIncludesNothingThatKnowsTheTruth) {
  const std::set<std::string> allowed{"host/scenario/doctrine.hpp", "host/scenario/weapon_fields.hpp",
                                      "kernels/atmosphere.hpp",     "kernels/buckets.hpp",
                                      "host/scenario/ground.hpp",   "host/shots/launch_plan.hpp",
                                      "host/state/declare.hpp",     "host/state/plot.hpp",
                                      "volley/event.hpp",           "volley/network_view.hpp",
                                      "volley/summary.hpp",         "volley/vec3.hpp"};
  int includes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path("host/defence"))) {
    if (!entry.is_regular_file()) continue;
    std::istringstream lines(read_file(entry.path()));
    for (std::string line; std::getline(lines, line);) {
      if (!line.starts_with("#include \"")) continue;
      ++includes;
      const std::string header = line.substr(10, line.rfind('"') - 10);
      EXPECT_TRUE(header.starts_with("host/defence/") || allowed.contains(header))
          << entry.path() << ": " << header;
    }
  }
  EXPECT_GT(includes, 30);
  static_assert(!std::is_constructible_v<defence::Token, Id> && !std::is_constructible_v<Id, defence::Token>);
  static_assert(std::is_copy_constructible_v<defence::State> && std::is_copy_assignable_v<defence::State>);
}

// No scenario that loads can make a missile's numbers diverge, so the fault is reported to a network by hand.
// The contacts are of things that do not exist, which also shows that it believes its radars.
TEST(Isolation, AFaultInOneMissileFreesOnlyItsTarget) {
  const Scenario scenario = Script(1).scenario();
  const scenario::Model& model = scenario.model();
  const auto battery = std::find_if(model.types.begin(), model.types.end(),
                                    [](const auto& type) { return type.name == "sam_battery"; });
  kernels::Scene scene;
  const battle::Rules rules(model, scene);
  defence::State state = defence::Network::start(rules.defence);
  defence::Network network(rules.defence, 0, state);
  network.orders.forecast.emplace(rules.armoury, state::Clock{.next_id = 101}, 0);
  network.add_site({1, static_cast<std::uint16_t>(battery - model.types.begin())});
  network.report_site(0, {.working = true});
  const std::array<state::Plot, 2> plots{{{{-200, 500, 100}}, {{200, 500, 100}}}};
  const std::array<defence::Contact, 2> contacts{
      {{0, battle::Tokens::of(7), plots.data()}, {0, battle::Tokens::of(8), &plots[1]}}};
  // The orders are read and never carried out, so the missiles never move.
  std::vector<defence::Launch> launches;
  for (int scan = 0; scan <= 12; ++scan) {
    const double now = 0.5 * scan;
    network.review(now);
    network.plan_scan(now);
    network.receive(now, contacts);
    if (scan == 9) network.hear(now, 102, battle::news_of({.fate = state::Fate::faulted}), {});
    network.assess(now, {});
    network.fire(now);
    for (const defence::Order& order : std::exchange(network.orders.list, {})) {
      EXPECT_FALSE(std::holds_alternative<defence::Destroy>(order)) << "a sound missile was destroyed";
      if (const auto* launch = std::get_if<defence::Launch>(&order)) launches.push_back(*launch);
    }
    EXPECT_TRUE(scan != 8 || launches.size() == 2);
  }
  ASSERT_EQ(launches.size(), 3U);
  EXPECT_EQ(launches[2].aim, launches[1].aim);
  for (const TrackView& track : network.view(6, &battle::Tokens::reveal).tracks) EXPECT_EQ(track.missiles, 1);
}

TEST(TokenMap, AgreesWithTheStandardMap) {
  Dice dice(1);
  defence::TokenMap<int> map;
  std::map<Id, int> expected;
  for (int round = 0; round < 20000; ++round) {
    const Id id = 1 + dice.below(round < 10000 ? 30 : 600);
    const defence::Token token = battle::Tokens::of(id);
    const int* found = map.find(token);
    ASSERT_EQ(found != nullptr ? *found : -1, expected.contains(id) ? expected[id] : -1);
    if (dice.below(2) == 0) {
      map.set(token, expected[id] = round);
    } else {
      map.erase(token);
      expected.erase(id);
    }
    ASSERT_EQ(map.size(), expected.size());
  }
}

TEST(SpotIndex, FindsWhatAFullSearchFindsAsItsPointsChangeOrStay) {
  Dice dice(2);
  defence::SpotIndex index;
  std::vector<Vec3> points;
  for (int round = 0; round < 300; ++round) {
    const auto point = [&] {
      return Vec3{dice.between(-500, 2500), round % 4 == 0 ? 7 : dice.between(0, 1500), 0};
    };
    // In turn: all new points, the same ones again, and one of them moved.
    if (round % 3 == 0) {
      points.resize(dice.below(200));
      std::generate(points.begin(), points.end(), point);
    } else if (round % 3 == 2 && !points.empty()) {
      points.back() = point();
    }
    index.clear();
    for (defence::Index number = 0; number < points.size(); ++number) index.add(number, points[number]);
    index.build();
    const Vec3 a = point();
    const Vec3 b = point();
    std::multiset<defence::Index> found;
    std::multiset<defence::Index> expected;
    index.each_near(a, b, 60, [&](defence::Index number) { found.insert(number); });
    for (defence::Index number = 0; number < points.size(); ++number) {
      const Vec3 off = points[number] - between(a, b, 0.5F);
      if (magnitude(off.x) <= magnitude(a.x - b.x) / 2 + 60 &&
          magnitude(off.y) <= magnitude(a.y - b.y) / 2 + 60)
        expected.insert(number);
    }
    ASSERT_EQ(found, expected);
  }
}

}  // namespace
}  // namespace volley::test
