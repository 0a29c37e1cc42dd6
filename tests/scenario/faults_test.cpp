// What is refused, and the files that must not be.
#include "host/scenario/suggest.hpp"
#include "host/scenario/toml_screen.hpp"
#include "tests/scenario/reading.hpp"

namespace volley::test {
namespace {

std::string raid_with(const std::string& keys) { return "[[raid]]\nweapon = 'shell'\n" + keys; }

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

}  // namespace

TEST(Faults, MisspeltKeysChoicesAndNamesGetASuggestion) {
  EXPECT_TRUE(text_refused("[wrold]", {"s.toml:2", "'wrold'", "did you mean 'world'"}));
  EXPECT_TRUE(text_refused("[[units]]", {"s.toml:2", "did you mean 'unit'"}));
  EXPECT_TRUE(text_refused("[world]\nGravity = 1", {"s.toml:3", "did you mean 'gravity'"}));
  EXPECT_TRUE(text_refused("[world]\natmosphere = 'non'", {"s.toml:3", "did you mean 'none'"}));
  EXPECT_TRUE(text_refused("[world]\natmosphere = 'thin'", {"the choices are 'standard', 'none'"}));
  EXPECT_TRUE(text_refused("[weapon.w]\nextends = 'shel'", {"s.toml:3", "did you mean 'shell'"}));
  EXPECT_TRUE(text_refused("[weapon.w]\nextend = 'shell'", {"s.toml:3", "did you mean 'extends'"}));
  EXPECT_TRUE(
      text_refused("[[unit]]\nposition = [0, 0]\ntype = 'tnak'", {"s.toml:4", "did you mean 'tank'"}));
  EXPECT_TRUE(text_refused("[[type.t.slots]]\nweapon = 'canon'", {"s.toml:3", "type.t.slots.1", "'cannon'"}));
  EXPECT_TRUE(refused([] { Scenario::parse("duraton = 1"); }, {":1", "did you mean 'duration'"}));
}

TEST(Faults, ASlipInATeamNameIsNotANewTeam) {
  for (const std::string team : {"bleu", "Blue", "blu"}) {
    const std::string unit = "[[unit]]\ntype = 'tank'\nposition = [0, 0]\nteam = '" + team + "'";
    EXPECT_TRUE(text_refused(unit, {"s.toml:5", "did you mean 'blue'"}));
    EXPECT_EQ(Scenario::parse(unit, {"duration=1", "teams=" + team}).teams().back(), team);
  }
  for (const std::string team : {"red2", "green", "blue_north"}) {
    EXPECT_EQ(Scenario::parse(little_raid, {"unit.depot.team=" + team}).teams().back(), team);
  }
}

TEST(Faults, AKeyInTheWrongTableIsToldWhereItBelongs) {
  EXPECT_TRUE(text_refused("[weapon.w.path]\nspeed = 5", {"s.toml:3", "belongs in weapon.w itself"}));
  EXPECT_TRUE(text_refused("[weapon.w]\npath.arc = 'high'", {"belongs in weapon.w itself"}));
  EXPECT_TRUE(text_refused("[weapon.w]\nwobble = 'wave'", {"belongs in the table weapon.w.path"}));
  EXPECT_TRUE(text_refused("[world]\ninclude = 'a'", {"top of the file"}));
  EXPECT_TRUE(text_refused("[unit]\ntype = 'tank'", {"s.toml:2", "[[unit]]"}));
  EXPECT_TRUE(text_refused("[[weapon]]\nspeed = 1", {"s.toml:2", "[weapon.NAME]"}));
}

TEST(Faults, ValuesAreCheckedForKindAndLimits) {
  EXPECT_TRUE(refused([] { Scenario::parse(""); }, {"scenario.toml:1", "duration", "required"}));
  EXPECT_TRUE(text_refused("world.gravity = nan", {"s.toml:2", "world.gravity", "NaN"}));
  EXPECT_TRUE(text_refused("world.gravity = -inf", {"finite"}));
  EXPECT_TRUE(text_refused("world.gravity = '9'", {"must be a number, not the string '9'"}));
  EXPECT_TRUE(text_refused("tick_rate = 29.97", {"whole number"}));
  EXPECT_TRUE(text_refused("tick_rate = 0", {"from 1 to 1000"}));
  EXPECT_TRUE(text_refused("seed = -1", {"negative"}));
  EXPECT_TRUE(text_refused("seed = 9.25e18", {"less than"}));
  EXPECT_TRUE(text_refused("name = 2020-01-01", {"not a date"}));
  EXPECT_TRUE(text_refused("name = \"a\\u0000\"", {"zero byte"}));
  EXPECT_TRUE(text_refused("world = 1", {"must be a table"}));
  EXPECT_TRUE(text_refused("unit = [1]", {"list of tables"}));
  EXPECT_TRUE(text_refused("world.size = [1, 2, 3]", {"one number or two"}));
  EXPECT_TRUE(text_refused(raid_with("from = [1]"), {"s.toml:4", "[x, y] or [x, y, z]"}));
  EXPECT_TRUE(text_refused(raid_with("from = [1,\n nan]"), {"s.toml:5", "finite"}));
  EXPECT_TRUE(text_refused("\n[[unit]]\ntype = 'tank'", {"s.toml:3", "position", "required"}));
  EXPECT_EQ(Scenario::parse("duration = 1\nseed = 9223372036854775807").seed(), 9223372036854775807U);
}

TEST(Faults, KeysAreCheckedAgainstEachOther) {
  const std::string tank = "[[unit]]\nname = 't'\ntype = 'tank'\nposition = [0, 0]\n";
  EXPECT_TRUE(text_refused(raid_with("at = [0, 0]"), {"s.toml:2", "`from` or `shooter`"}));
  EXPECT_TRUE(text_refused(raid_with("from = [0, 0]"), {"`target` or `at`"}));
  EXPECT_TRUE(
      text_refused(raid_with("from = [0, 0]\nat = [0, 0]\ntarget = 't'\n") + tank, {"s.toml:5", "not both"}));
  EXPECT_TRUE(text_refused(tank + tank, {"s.toml:7", "duplicate name"}));
  const std::string many = raid_with("from = [0, 0]\nat = [0, 0]\ncount = 6_000_000\n");
  EXPECT_TRUE(text_refused(many + many, {"s.toml:11", "12000000", "limit of 10000000"}));
  EXPECT_TRUE(text_refused(many + "name = 'a'\n" + many + "name = 'a'", {"duplicate name"}));
  EXPECT_TRUE(text_refused("world.legs = [[1, 9]]", {"no waypoint 9"}));
  EXPECT_TRUE(text_refused("world.legs = [[1, 2, 3]]", {"pair"}));
  EXPECT_TRUE(text_refused("weapon.w = { speed = 0, path.base = 'ballistic' }", {"launch speed"}));
  EXPECT_TRUE(text_refused("weapon.w = { speed = 0, path.base = 'line' }", {"flight_time"}));
  EXPECT_TRUE(
      text_refused("unit = [{ type = 'depot', position = [0, 0], route = [[1, 1]] }]", {"cannot move"}));
  EXPECT_TRUE(
      text_refused("teams = ['a','b','c','d','e','f','g','h','i','j','k','l','m','n','o']", {"at most 16"}));
}

TEST(Faults, StiffDragNamesATickRateThatWorks) {
  const std::string weapon = "weapon.w = { speed = 4000, drag = 0.0625 }";
  EXPECT_TRUE(text_refused(weapon, {"s.toml:2", "weapon.w.drag", "tick_rate to 125"}));
  EXPECT_EQ(Scenario::parse("duration = 1\ntick_rate = 125\n" + weapon).tick_rate(), 125);
  EXPECT_EQ(Scenario::parse("duration = 1\ntick_rate = 1").tick_rate(), 1);
}

TEST(Faults, BrokenTomlNamesItsLine) {
  EXPECT_TRUE(text_refused("\nname = unquoted", {"s.toml:3", "not valid TOML", "name = unquoted"}));
  EXPECT_TRUE(text_refused("duration = 2", {"s.toml:2", "duration"}));
  EXPECT_TRUE(text_refused("seed\u00A0= 1", {"s.toml:2", "no-break space"}));
  EXPECT_TRUE(text_refused("name = “curly”", {"s.toml:2", "plain quotes"}));
  EXPECT_TRUE(text_refused("include = \"C:\\maps\\a.toml\"", {"s.toml:2", "Windows path"}));
  for (const char* header : {"[", "[]", "[[=", "[.a]", "[ [a]]"})
    EXPECT_TRUE(text_refused(header, {"s.toml:2"}));
}

TEST(Faults, NestingAndSizeAreLimited) {
  std::string dotted;
  for (int i = 0; i < 200'000; ++i) dotted += "a.";
  EXPECT_TRUE(text_refused(dotted + "a = 1", {"s.toml:2", "more than 32 deep"}));
  EXPECT_TRUE(text_refused("[" + dotted + "a]", {"more than 32 deep"}));
  EXPECT_TRUE(text_refused("a = " + std::string(200'000, '['), {"more than 32 deep"}));
  EXPECT_TRUE(text_refused("name = '" + std::string(5000, 'x') + "'", {"4096 bytes"}));
  const std::string busy = std::string(50, '.') + std::string(50, '[');
  EXPECT_EQ(Scenario::parse("duration = 1 # " + busy + "\nname = \"\"\"\\\"" + busy + "\"\"\"\"").name(),
            '"' + busy + '"');

  const Scratch folder;
  std::filesystem::resize_file(folder.write("huge.toml", ""), std::uintmax_t{1} << 30U);
  EXPECT_TRUE(file_refused(folder.path("huge.toml"), {"huge.toml", "16 MiB"}));
  EXPECT_TRUE(file_refused(folder.path("."), {"directory"}));
  EXPECT_TRUE(file_refused("/dev/zero", {"/dev/zero", "device"}));
}

namespace {

/// The pattern `count` times, with each # replaced by the number of its turn.
std::string numbered_copies(const std::string& pattern, int count) {
  const std::size_t mark = pattern.find('#');
  std::string text;
  for (int i = 0; i < count; ++i) {
    text += mark == std::string::npos ? pattern : std::string(pattern).replace(mark, 1, std::to_string(i));
  }
  return text;
}

}  // namespace

TEST(Faults, HugeFilesAreRefusedBeforeTheyAreParsed) {
  // Each ends in a fault of syntax, which the parser would have named instead.
  const auto huge = [](const std::string& pattern, int count) {
    return numbered_copies(pattern, count) + "?";
  };
  EXPECT_TRUE(text_refused("a = [\n" + huge("1,\n", 100'001), {"s.toml:2:", "100000 entries"}));
  EXPECT_TRUE(text_refused(huge("a# = [" + numbered_copies("1,", 9999) + "]\n", 201), {"2000000 values"}));
  EXPECT_TRUE(text_refused(huge("a#.b = 1.5\n", 100'001), {"s.toml:100002:", "100000 dots"}));
  EXPECT_TRUE(text_refused(huge("[a#.b]\n", 100'001), {"s.toml:100002:", "100000 dots"}));
  EXPECT_TRUE(text_refused("[t]\n" + huge("a# = 1\n", 8193), {"s.toml:8195:", "8192 keys"}));
  EXPECT_TRUE(text_refused(huge("[[a]]\n", 400'001), {"s.toml:400002:", "400000 table headers"}));
  EXPECT_TRUE(text_refused(huge("[[a#]]\n", 20'001), {"s.toml:20002:", "20000 different"}));
}

TEST(Faults, OnlyKeysCountTheirDots) {
  scenario::TomlTally tally;
  const scenario::Where source = scenario::Where::in("s.toml");
  scenario::screen_toml("a.b = 1.5 # c.d\n'e.f' = [\n[0.5, 1.5],\n2.5, { g.h = 0.5, i.j = 'k.l' }, 3.5]\n",
                        source, &tally);
  EXPECT_EQ(tally.key_dots, 3U);
  EXPECT_EQ(tally.values, 10U);
  EXPECT_EQ(tally.headers, 0U);
  scenario::screen_toml("[m.n]\n[[o.p]]\nq = 0.5\n[[o.p]]", source, &tally);
  EXPECT_EQ(tally.key_dots, 6U);
  EXPECT_EQ(tally.headers, 3U);
  EXPECT_EQ(tally.header_names.size(), 1U);
}

TEST(SavedFiles, ReadLikeCleanOnes) {
  const std::string clean = Scenario::parse("name = 'é€😀'\nduration = 2\n").resolved();
  const std::u16string wide = u"name = 'é€😀'\r\nduration = 2\r\n";
  for (const std::string& bytes :
       {std::string("\xEF\xBB\xBFname = 'é€😀'\r\nduration = 2\r\n"),
        std::string("name = 'é€😀'\rduration = 2"), std::string("\n\tname='é€😀' \n\nduration\t= 2.0\n\x1A"),
        utf16(u"\uFEFF" + wide, false), utf16(u"\uFEFF" + wide, true), utf16(wide, false),
        utf16(wide, true)}) {
    EXPECT_EQ(Scenario::parse(bytes).resolved(), clean);
  }
  EXPECT_TRUE(text_refused("\r\n\r\nsede = 1\r\n", {"s.toml:4"}));
}

TEST(SavedFiles, OtherEncodingsAreNamed) {
  EXPECT_TRUE(text_refused("\nname = 'caf\xE9'", {"s.toml:3", "0xE9", "UTF-8"}));
  EXPECT_TRUE(text_refused("name = '\xED\xA0\x80'", {"UTF-8"}));
  EXPECT_TRUE(text_refused(std::string("\0\1", 2), {"not a text file"}));
  EXPECT_TRUE(refused([] { Scenario::parse("\xFF\xFEx"); }, {"UTF-16"}));
}

TEST(Messages, QuoteUserTextHarmlessly) {
  EXPECT_EQ(scenario::in_quotes("a\x1B[2J\xFF"
                                "é"),
            "'a\\x1B[2J\\xFFé'");
  EXPECT_LT(scenario::in_quotes(std::string(10'000, 'x')).size(), 100U);
  EXPECT_EQ(scenario::closest("battery", {"depot", "sam_battery"}), "sam_battery");
  EXPECT_EQ(scenario::closest("zebra", {"depot", "tank"}), "");
}

}  // namespace volley::test
