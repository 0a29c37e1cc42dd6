#include "host/scenario/doctrine.hpp"

#include <random>

#include "tests/defence/script.hpp"
#include "tests/fuzz/doctrine_check.hpp"

namespace volley::test {
namespace {

bool rule_applies(const std::string& condition) {
  doctrine::Inputs inputs;
  inputs[doctrine::Input::track_class] = 2;
  inputs[doctrine::Input::speed] = 40;
  inputs[doctrine::Input::sdt] = 1;
  inputs.switches = 2;
  const std::vector<std::string> switches{"low", "high"};
  return doctrine::compile("if " + condition + " then hold", switches).applies(inputs);
}

std::string load_error(const std::string& toml) {
  try {
    Scenario::parse("duration = 1\n" + toml, {}, "battle.toml");
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

TEST(Doctrine, ConditionsFollowTheUsualPrecedence) {
  for (const char* condition :
       {"2 + 3 * 4 == 14", "(2 + 3) * 4 == 20", "10 - 4 - 3 == 3", "12 / 4 / 3 == 1", "-speed < -39.5",
        "1 / 0 == 0", "true or true and false", "not false and not speed > 40", "class == CM/PGM",
        "CLASS != Tbm AND sdt", "high and not low", "speed>=40 and speed<=40", "sdt == high"}) {
    EXPECT_TRUE(rule_applies(condition)) << condition;
    EXPECT_FALSE(rule_applies(fmt::format("not ({})", condition))) << condition;
  }
}

TEST(Doctrine, ABadRuleIsRefusedAtLoadWithItsPlace) {
  struct Case {
    std::string rule;
    std::string message;
  };
  const auto repeated = [](const std::string& text, int times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
  };
  const std::vector<Case> cases{
      {"if sped > 3 then hold",
       "character 4: 'sped' is neither an input nor one of defence.switches; did you mean 'speed'?"},
      {"if sdt then riple", "character 13: expected an action, but found 'riple'; did you mean 'ripple'?"},
      {"if speed then hold", "character 4: the condition must be true or false, not a number"},
      {"if class == 3 then hold", "character 13: the right side of '==' must be a class, not a number"},
      {"if class = TBM then hold", "character 10: write '==' to compare"},
      {"if (sdt then hold", "character 9: expected ')', but found 'then'"},
      {"if tll < 1e99 then hold", "character 10: '1e99' is not a number"},
      {"if sdt then ripple, salvo", "character 21: 'salvo' repeats or contradicts"},
      {"while sdt then hold", "character 1: expected 'if'"},
      {"if", "character 3: expected a name or a number, but found the end of the rule"},
      {"if " + repeated("(", 900) + "sdt then hold", "nested more than 16 deep"},
      {"if " + repeated("not ", 400) + "sdt then hold", "nested more than 16 deep"},
      {"if " + repeated("1 + 2 * (", 9) + "1" + repeated(")", 9) + " > 0 then hold",
       "a stack of more than 16 values"},
      {"if " + repeated("sdt or ", 100) + "sdt then hold", "more than 128 steps"},
      {repeated(" ", 3000), "at most 2000 characters"},
  };
  for (const Case& each : cases) {
    const std::string error =
        load_error("[[doctrine]]\nrule = 'if sdt then salvo'\n[[doctrine]]\nrule = '" + each.rule + "'");
    EXPECT_NE(error.find("battle.toml:5"), std::string::npos) << error;
    EXPECT_NE(error.find("doctrine rule 2"), std::string::npos) << error;
    EXPECT_NE(error.find(each.message), std::string::npos) << error;
  }
}

TEST(Doctrine, BadSwitchesAndLaunchersAreRefusedAtLoad) {
  for (const auto& [toml, message] : std::vector<std::pair<std::string, std::string>>{
           {"defence.switches = ['speed']", "rules already use that word"},
           {"defence.switches = ['a', 'a']", "already such a switch"},
           {"defence.switched_on = ['riple']", "did you mean 'ripple'"},
           {"[[command]]\ntime = 0\naction = 'doctrine'\nname = 'salv'", "did you mean 'salvo'"},
           {"[type.x]\nlaunchers = [{ weapon = 'shell' }]", "has no `interceptor` table"},
           {"[type.x]\nlaunchers = [{ weapon = 'short_range_sam' }]", "needs a radar with channels"},
           {"[weapon.x]\ninterceptor = { guidance = 'active' }", "needs flight = \"homing\""}}) {
    EXPECT_NE(load_error(toml).find(message), std::string::npos) << load_error(toml);
  }
}

TEST(Doctrine, NoRuleThatCompilesCanOverflowItsStack) {
  // The same engine gives the same numbers in every standard library.
  std::mt19937 random(7);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  const std::function<std::string(int)> number = [&](int depth) -> std::string {
    if (depth == 0 || random() % 8 == 0) return random() % 2 == 0 ? "speed" : "3";
    const std::string left = number(static_cast<int>(random() % 2));
    const char sign = "+-*/"[random() % 4];
    return fmt::format("{} {} ({})", left, sign, number(depth - 1));
  };
  int compiled = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string rule = fmt::format("if low or {} > 1 then ripple", number(round % 24));
    if (round % 3 == 0) {
      const std::size_t at = random() % rule.size();
      rule[at] = static_cast<char>(random());
    }
    const RuleCheck check = check_rule(rule);
    ASSERT_NE(check, RuleCheck::unsound) << rule;
    compiled += check == RuleCheck::sound ? 1 : 0;
  }
  EXPECT_GT(compiled, 1000);
  EXPECT_LT(compiled, 2500);
}

TEST(Doctrine, RulesSteerTheBattleAndLaterOnesWin) {
  const auto fired = [](std::initializer_list<const char*> rules) {
    Script script(40);
    script.battery().raid("direct", 1).kill_chance(1);
    for (const char* rule : rules) script.rule(rule);
    std::string weapons;
    for (const Event& shot : shots(script.fight())) weapons += script.weapon_of(shot) + " ";
    return weapons;
  };
  EXPECT_EQ(fired({"if class == CM then hold"}), "");
  EXPECT_EQ(fired({"if class == CM then hold", "if range < 500 then engage"}), "sam_illuminated ");
  EXPECT_EQ(fired({"if stock_active == 20 or shots > 0 then prefer_active, salvo"}),
            "sam_active sam_active ");
  EXPECT_EQ(fired({"if class == TBM or not threatens or height > 200 then hold"}), "sam_illuminated ");
}

TEST(Doctrine, ARuleBindsOnlyItsTeamAndASwitchTakesEffectWhenThrown) {
  Script script(70);
  script.battery()
      .raid("direct", 2, "interval = 25")
      .kill_chance(1)
      .rule("if true then hold")
      .add("team = 'red'");
  const auto fired = shots(script.command(25, "doctrine", "name = 'SALVO'").fight());
  ASSERT_EQ(fired.size(), 3U);
  EXPECT_STREQ(fired[2].reason, "salvo");
  EXPECT_EQ(script.view_at(26).switches,
            (decltype(NetworkView::switches){{"ripple", false}, {"salvo", true}}));
}

}  // namespace
}  // namespace volley::test
