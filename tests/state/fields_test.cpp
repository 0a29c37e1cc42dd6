// Hash, comparison and save each see every declared field.
#include <gtest/gtest.h>

#include <set>

#include "host/battle/saves.hpp"
#include "host/state/compare.hpp"
#include "host/state/save_file.hpp"
#include "tests/support/battles.hpp"

namespace volley::test {
namespace {

/// Calls visit(path, number) for every number, enum and bool in a value, and keeps what it changes.
template <class T, class Visitor>
void each_number(T& value, const std::string& path, Visitor& visit) {
  if constexpr (state::Number<T>) {
    visit(path, value);
  } else if constexpr (state::Optional<T>) {
    if (value) each_number(*value, path + "[]", visit);
  } else if constexpr (state::Array<T>) {
    for (auto& item : value) each_number(item, path, visit);
  } else if constexpr (state::List<T>) {
    auto rows = state::rows_of(value);
    const std::string row_path = path + "[]";
    for (auto& row : rows) each_number(row, row_path, visit);
    state::set_rows(value, std::move(rows));
  } else {
    state::Access::fields<T>([&](const char* name, auto member) {
      each_number(value.*member, path.empty() ? name : path + "." + name, visit);
    });
  }
}

/// Gives every list one row and every optional a value, so that each field is there once.
template <class T>
void fill_in(T& value) {
  if constexpr (state::Optional<T>) {
    fill_in(value.emplace());
  } else if constexpr (state::Array<T>) {
    for (auto& item : value) fill_in(item);
  } else if constexpr (state::List<T>) {
    std::vector<typename T::value_type> rows(1);
    fill_in(rows[0]);
    if constexpr (std::is_same_v<T, state::ShotTable>) rows[0].id = 5;
    state::set_rows(value, std::move(rows));
  } else if constexpr (!state::Number<T>) {
    state::Access::fields<T>([&](const char* /*name*/, auto member) { fill_in(value.*member); });
  }
}

/// Changes the number at a place in the walk, and returns its path. Empty if there are not that many.
std::string change_number(battle::WorldState& world, int place) {
  std::string changed;
  auto visit = [&]<class T>(const std::string& path, T& number) {
    if (place-- != 0) return;
    changed = path;
    number = static_cast<T>(number == static_cast<T>(1) ? 0 : 1);
  };
  each_number(world, "world", visit);
  return changed;
}

TEST(Fields, ChangingAnyOneChangesTheHashTheComparisonAndTheSave) {
  const volley::Run run{Scenario::parse("duration = 1")};
  battle::Engine changed({&run, 1}, on("scalar"));
  battle::SaveContents contents;
  fill_in(contents.world);
  const battle::WorldState original = changed.world(0).core.state = contents.world;
  std::set<std::uint64_t> hashes{changed.hash(0)};
  std::set<std::string> paths;
  for (int place = 0;; ++place) {
    contents.world = original;
    const std::string path = change_number(contents.world, place);
    if (path.empty()) break;
    paths.insert(path);
    changed.world(0).core.state = contents.world;
    EXPECT_TRUE(hashes.insert(changed.hash(0)).second) << path;
    state::Comparison comparison(1);
    comparison.add(original, contents.world);
    EXPECT_EQ(comparison.found.size(), 1U) << path;
    const std::uint64_t hash = changed.hash(0);
    changed.world(0).core.state = battle::read_save(battle::write_save(contents)).world;
    EXPECT_EQ(changed.hash(0), hash) << path;
  }

  // The records of a save are the same fields, and the lengths of the lists that hold them.
  const std::vector<std::byte> bytes = battle::write_save(contents);
  for (const state::Record& record : state::unpack_records(bytes)) {
    const std::string name(record.name);
    if (!name.starts_with("world.") || paths.contains(name)) continue;
    const auto inside = paths.lower_bound(name + "[]");
    EXPECT_TRUE(inside != paths.end() && inside->starts_with(name + "[]")) << name;
  }
  EXPECT_GT(paths.size(), 350U);
  for (const char* path : {"world.units[].goal.x", "world.units[].mark[].target", "world.gunners[].arms.ammo",
                           "world.networks[].sites[].bookings[].from", "world.director.loads[].aboard"}) {
    EXPECT_TRUE(paths.contains(path)) << path;
  }
}

TEST(Fields, ADifferenceNamesItsTableRowFieldAndBothValues) {
  const Scenario scenario = Scenario::parse(R"(
duration = 9
unit = [{ name = "a", type = "depot", position = [0, 0] }, { name = "b", type = "depot", position = [90, 0] }])");
  Battle ours(scenario);
  Battle theirs(scenario);
  EXPECT_TRUE(ours.differences(theirs).empty());
  ours.command({.action = Action::face, .unit = "b", .heading = 45});
  theirs.command({.action = Action::face, .unit = "b", .heading = 50.5});
  ours.step();
  theirs.step();
  const std::vector<Difference> found = ours.differences(theirs);
  ASSERT_EQ(found.size(), 1U);
  const Difference& only = found[0];
  EXPECT_EQ((std::array{only.table, only.id, only.name, only.field, only.ours, only.theirs}),
            (std::array<std::string, 6>{"units", "2", "b", "heading", "45", "50.5"}));

  theirs.command({.action = Action::spawn, .unit = "c", .name = "depot", .to = Place{5, 5}});
  theirs.step();
  const auto absent = [](const Difference& one) {
    return one.table == "units" && one.id == "3" && one.ours == "absent";
  };
  EXPECT_TRUE(std::ranges::any_of(ours.differences(theirs), absent));
  EXPECT_EQ(ours.differences(theirs, 2).size(), 2U);
  EXPECT_EQ(ours.differences(Battle(Scenario::parse("duration = 9"))).at(0).field, "rules_hash");
}

}  // namespace
}  // namespace volley::test
