// Scenario::resolved and restore, the declarations, and the pages made from them.
#include <bit>
#include <random>
#include <set>

#include "host/scenario/field_kinds.hpp"
#include "host/scenario/schema.hpp"
#include "host/scenario/warnings.hpp"
#include "tests/scenario/reading.hpp"

namespace volley::test {
namespace {

/// Every bit of a field, got without the writer that resolved() uses.
template <class T>
void dump_field(std::string& out, const T& field) {
  if constexpr (scenario::OptionalField<T>) {
    out += field ? "some " : "none ";
    if (field) dump_field(out, *field);
  } else if constexpr (scenario::ListField<T>) {
    for (const auto& element : field) dump_field(out, element);
    out += "end ";
  } else if constexpr (scenario::TableField<T>) {
    auto dump = [&](const auto& inner, const scenario::FieldInfo& /*info*/) { dump_field(out, inner); };
    T::each_field(field, dump);
  } else if constexpr (scenario::RefField<T>) {
    out += field.name + std::to_string(field.index);
  } else if constexpr (std::is_same_v<T, std::string>) {
    out += field + '\0';
  } else if constexpr (std::is_same_v<T, scenario::NamedNumbers>) {
    for (const scenario::NamedNumber& entry : field.entries) {
      dump_field(out, entry.name);
      dump_field(out, entry.number);
    }
  } else if constexpr (std::is_same_v<T, Place>) {
    dump_field(out, std::vector<std::optional<float>>{field.x, field.y, field.z});
  } else {
    out.append(reinterpret_cast<const char*>(&field), sizeof field);
  }
}

std::string model_bits(const Scenario& scenario) {
  std::string out;
  dump_field(out, scenario.model());
  dump_field(out, scenario.model().weapons);
  dump_field(out, scenario.model().types);
  dump_field(out, scenario.weapons());
  dump_field(out, scenario.types());
  for (const scenario::TimedCommand& timed : scenario.model().commands) {
    dump_field(out, timed.time);
    out += format_command(timed.command);
  }
  return out;
}

void expect_round_trip(const Scenario& scenario) {
  const Scenario back = Scenario::restore(scenario.resolved(), scenario.terrain());
  EXPECT_TRUE(model_bits(back) == model_bits(scenario)) << scenario.name();
  EXPECT_TRUE(back.resolved() == scenario.resolved()) << scenario.name();
  EXPECT_EQ(back.rules_hash(), scenario.rules_hash());
  EXPECT_EQ(back.terrain().heights, scenario.terrain().heights);
}

constexpr const char* awkward = R"(
name = "quotes \" \\ \n and \u00e9"
duration = 0.1
seed = 9007199254740993
weapon."odd. name" = { extends = "heat_seeker", seeker.cone = 12.3456789, path.phase = -0.0 }
weapon.plain = { extends = "odd. name", path = false }
weapon.again = { extends = "plain", path.base = "bezier" }
type.blind = { extends = "sam_battery", radar = false, command_post = false }
unit = [{ type = "blind", team = "green", position = [1e-30, 0.1] }, { type = "tank", position = [1, 2, 3], route = [[4, 5]] }]
raid = [{ weapon = "again", shooter = "tank_1", target = "blind_1", interval = 0.30000000000000004 }]
command = [{ time = 2, action = "move", unit = "tank_1", at = [1, 1] }, { time = 1, action = "hold_fire" }]
)";

void expect_sound_declarations(const scenario::KeyShape& table) {
  std::set<std::string_view> keys;
  for (const scenario::KeyShape& key : table.inner) {
    EXPECT_TRUE(keys.insert(key.info.key).second) << key.info.key;
    EXPECT_TRUE(key.info.description.ends_with('.')) << key.info.key;
    EXPECT_LT(key.info.limits.low, key.info.limits.high) << key.info.key;
    expect_sound_declarations(key);
  }
}

}  // namespace

TEST(Resolved, RoundTripsAwkwardNamesRemovalsAndNumbers) { expect_round_trip(Scenario::parse(awkward)); }

TEST(Resolved, RoundTripsRandomNumbers) {
  std::mt19937_64 random(2);
  std::ostringstream text;
  text.precision(17);
  text << "duration = 1\n";
  const auto number = [&] {
    return std::ldexp(static_cast<double>(random() >> 11U), -34 - static_cast<int>(random() % 150));
  };
  for (int i = 0; i < 300; ++i) {
    text << "[[raid]]\nweapon = 'shell'\nstart = " << number() << "\nfrom = [" << number() << ", "
         << -number() << "]\nat = [" << number() << ", " << number() << ", " << number() << "]\n";
  }
  expect_round_trip(Scenario::parse(text.str()));
}

TEST(Resolved, RoundTripsEveryExample) {
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::directory_iterator(VOLLEY_SOURCE_DIR "/scenarios")) {
    if (entry.path().extension() == ".toml") paths.push_back(entry.path());
  }
  for (const std::string& path : paths) expect_round_trip(Scenario::load(path));
  const std::string manual = read_file(VOLLEY_SOURCE_DIR "/docs/scenarios.md");
  const std::size_t start = manual.find("```toml") + 7;
  expect_round_trip(Scenario::parse(manual.substr(start, manual.find("```", start) - start)));
}

TEST(Resolved, TakesOverridesAsTheOriginalDoes) {
  const std::string resolved = Scenario::parse(awkward).resolved();
  for (const char* assignment : {"weapon.heat_seeker.seeker.range=77", "weapon.heat_seeker.seeker.cone=5",
                                 "weapon.plain.life=9", "weapon.cruise.life=9", "command.1.time=0",
                                 "type.sam_battery.launchers.1.count=1", "unit.blind_1.team=red"}) {
    EXPECT_TRUE(model_bits(Scenario::restore(resolved, {}, {assignment})) ==
                model_bits(Scenario::parse(awkward, {assignment})))
        << assignment;
  }
}

TEST(Resolved, NamesTheHeightmapFromTheScenariosOwnFolder) {
  const Scratch folder;
  const std::string header = "ncols 2 nrows 2 xllcorner 0 yllcorner 0 cellsize 1\n";
  folder.write("ground.asc", header + "9 9 9 9");
  folder.write("sub/map.toml", "world.heightmap = 'ground.asc'");
  std::filesystem::create_symlink(folder.write("store/ab12", header + "1 2 3 4"),
                                  folder.path("sub/ground.asc"));
  const Scenario whole = Scenario::load(folder.write("top.toml", "duration = 1\ninclude = 'sub/map.toml'"));
  EXPECT_NE(whole.resolved().find("sub/ground.asc"), std::string::npos);
  const Scenario flat = Scenario::load(folder.write("flat.toml", whole.resolved()));
  EXPECT_EQ(flat.terrain().heights, whole.terrain().heights);
  EXPECT_EQ(flat.resolved(), whole.resolved());

  // From a linked folder, `..` does not lead back to the scenario's.
  folder.write("far/ground.asc", header + "5 6 7 8");
  folder.write("far/deep/map.toml", "world.heightmap = '../ground.asc'");
  std::filesystem::create_directory_symlink(folder.path("far/deep"), folder.path("link"));
  const Scenario linked = Scenario::load(folder.write("top.toml", "duration = 1\ninclude = 'link/map.toml'"));
  EXPECT_NE(linked.resolved().find("far/ground.asc"), std::string::npos);
}

TEST(Restore, ReadsNoFileAndNoStock) {
  const std::string text = "duration = 1\nworld.heightmap = 'gone.png'\nweapon.shell.life = 5";
  const Scenario scenario = Scenario::restore(text, {2, 2, {1, 2, 3, 4}});
  EXPECT_EQ(scenario.weapons(), std::vector<std::string>{"shell"});
  EXPECT_EQ(scenario.model().weapons[0].drag, 0);
  EXPECT_EQ(scenario.terrain().heights[3], 4);
  EXPECT_TRUE(
      refused([] { Scenario::restore("duration = 1\ninclude = 'a.toml'", {}); }, {"may not include"}));
  EXPECT_TRUE(
      refused([&] { Scenario::restore(text, {}, {"world.heightmap.high=9"}); }, {"cannot be overridden"}));
  EXPECT_TRUE(refused([&] { Scenario::restore(text, {2, 2, {1, 2, 3}}); }, {"do not fill"}));
  EXPECT_TRUE(refused([&] { Scenario::restore(text, {2, 2, {1, 2, 3, std::nanf("")}}); }, {"height"}));
}

TEST(Declarations, AreUniqueAndDescribed) { expect_sound_declarations(scenario::scenario_shape()); }

TEST(Declarations, TheReferencePageIsCurrent) {
  EXPECT_TRUE(read_file(VOLLEY_SOURCE_DIR "/docs/reference.md") == scenario::reference_markdown())
      << "run: build/volley reference > docs/reference.md";
}

TEST(Warnings, PointAtLikelySlips) {
  const auto warnings = [](const std::vector<std::string>& overrides) {
    return scenario::warnings_for(Scenario::parse(little_raid, overrides).model(), {});
  };
  EXPECT_TRUE(warnings({}).empty());
  EXPECT_EQ(warnings({"tick_rate=5"}).size(), 1U);
  EXPECT_EQ(warnings({"world.atmosphere=none", "raid.wave.weapon=cruise"}).size(), 1U);
  EXPECT_EQ(warnings({"raid.wave.interval=10"}).at(0),
            "raid 'wave' makes its last launch at 70 s, but the battle ends at 60 s");
  EXPECT_EQ(warnings({"world.size=500"}).at(0), "unit 'depot' stands off the map, at [750, 200]");
  EXPECT_EQ(warnings({"command=[{time=60, action='hold_fire'}]"}).size(), 1U);
  EXPECT_EQ(warnings({"unit.depot.team=red"}).at(0),
            "raid 'wave' is aimed at 'depot', which is on its own team, 'red'");
  const std::string move = "command=[{time=1, action='move', unit='depot', to=[0, 0]}]";
  EXPECT_EQ(warnings({move}).at(0), "unit 'depot' is told to move at 1 s, but has no speed");
  EXPECT_TRUE(warnings({move, "unit.depot.speed=1"}).empty());
}

}  // namespace volley::test
