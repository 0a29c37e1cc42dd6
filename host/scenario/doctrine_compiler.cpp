// A doctrine rule's inputs and actions.
#include <algorithm>

#include "host/scenario/doctrine.hpp"
#include "host/scenario/expression_compiler.hpp"
#include "host/scenario/suggest.hpp"

namespace volley::doctrine {
namespace {

struct NamedTerm {
  std::string_view name;
  Term term;
};

constexpr NamedTerm reading(std::string_view name, Sort sort, Input input) {
  return {name, {sort, {Op::input, static_cast<std::uint8_t>(input)}}};
}
constexpr NamedTerm constant(std::string_view name, Sort sort, float value) {
  return {name, {sort, {Op::number, 0, value}}};
}

constexpr std::array terms{
    reading("class", Sort::track_class, Input::track_class),
    reading("speed", Sort::number, Input::speed),
    reading("height", Sort::number, Input::height),
    reading("range", Sort::number, Input::range),
    reading("tll", Sort::number, Input::tll),
    reading("tof", Sort::number, Input::tof),
    reading("shots", Sort::number, Input::shots),
    reading("sdt", Sort::truth, Input::sdt),
    reading("threatens", Sort::truth, Input::threatens),
    reading("weaving", Sort::truth, Input::weaving),
    reading("radar_hunter", Sort::truth, Input::radar_hunter),
    reading("stock", Sort::number, Input::stock),
    reading("stock_illuminated", Sort::number, Input::stock_illuminated),
    reading("stock_active", Sort::number, Input::stock_active),
    reading("reserve", Sort::number, Input::reserve),
    reading("tracks", Sort::number, Input::tracks),
    reading("free_channels", Sort::number, Input::free_channels),
    reading("time", Sort::number, Input::time),
    constant("tbm", Sort::track_class, 0),
    constant("ram", Sort::track_class, 1),
    constant("cm", Sort::track_class, 2),
    constant("cm/pgm", Sort::track_class, 2),
    constant("air", Sort::track_class, 3),
};

/// In the order of Act.
constexpr std::array<std::string_view, 7> act_names{"hold",  "engage",        "shoot_look_shoot",  "ripple",
                                                    "salvo", "prefer_active", "prefer_illuminated"};

const Term* term_named(std::string_view name) {
  const auto* found = std::ranges::find(terms, name, &NamedTerm::name);
  return found == terms.end() ? nullptr : &found->term;
}

Term meaning_of(const Call& call, std::span<const std::string> switches) {
  const std::string shown = scenario::in_quotes(call.name);
  if (!call.arguments.empty())
    throw RuleError(call.column, shown + " is followed by brackets, which no input of a doctrine rule takes");
  if (const Term* term = term_named(call.name)) return *term;
  if (const auto found = std::ranges::find(switches, call.name); found != switches.end())
    return {Sort::truth, {Op::operator_switch, static_cast<std::uint8_t>(found - switches.begin())}};
  if (call.name == "unk" || call.name == "nct")
    throw RuleError(call.column, "UNK and NCT tracks are never engaged, so no rule sees one");
  std::vector<std::string> known(switches.begin(), switches.end());
  for (const NamedTerm& term : terms) known.emplace_back(term.name);
  known.insert(known.end(), {"true", "false"});
  throw RuleError(call.column, shown + " is neither an input nor one of defence.switches" +
                                   scenario::suggestion(call.name, known));
}

/// Two actions contradict each other if they settle the same question.
int question_of(Act act) { return act <= Act::engage ? 0 : act <= Act::salvo ? 1 : 2; }

void read_action(Compiler& compiler, std::vector<Act>& acts) {
  const auto* found = std::ranges::find(act_names, compiler.word());
  if (found == act_names.end()) {
    compiler.fail("expected an action, but found " + compiler.shown() +
                  scenario::suggestion(compiler.word(), {act_names.begin(), act_names.end()}));
  }
  const auto act = static_cast<Act>(found - act_names.begin());
  if (std::ranges::find(acts, question_of(act), question_of) != acts.end())
    compiler.fail(compiler.shown() + " repeats or contradicts an earlier action");
  acts.push_back(act);
  compiler.advance();
}

}  // namespace

Rule compile(std::string_view text, std::span<const std::string> switches) {
  Compiler compiler(text, "rule", [&](const Call& call) { return meaning_of(call, switches); });
  compiler.expect("if");
  Rule rule{compiler.condition()};
  compiler.expect("then");
  do {
    read_action(compiler, rule.acts);
  } while (compiler.accept(",") || compiler.accept("and"));
  if (!compiler.word().empty())
    compiler.fail("expected ',' or the end of the rule, but found " + compiler.shown());
  return rule;
}

std::string switch_name_fault(std::string_view name) {
  constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz_0123456789";
  if (name.empty() || name.size() > 32 || (name[0] >= '0' && name[0] <= '9') ||
      name.find_first_not_of(allowed) != std::string_view::npos) {
    return "it must be at most 32 lower-case letters, digits and underscores, and start with a letter";
  }
  if (term_named(name) != nullptr || is_reserved(name)) return "rules already use that word";
  return {};
}

}  // namespace volley::doctrine
