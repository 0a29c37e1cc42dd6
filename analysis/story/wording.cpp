#include "analysis/story/wording.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/story/phrases.hpp"

namespace volley::story {
namespace {

const Phrase* phrase_for(const Event& event) {
  const auto* found = std::find_if(phrases.begin(), phrases.end(), [&](const Phrase& row) {
    return row.kind == event.kind && (row.reason == "*" || row.reason == event.reason);
  });
  return found == phrases.end() ? nullptr : found;
}

const Objection* objection_for(const Event& refusal) {
  const auto* found = std::ranges::find(objections, std::string_view(refusal.reason), &Objection::reason);
  return found == objections.end() ? nullptr : found;
}

std::string spaced(std::string_view word) {
  std::string words(word);
  std::ranges::replace(words, '_', ' ');
  return words;
}

/// Fills in one phrase.
class Sentence {
 public:
  Sentence(const Event& event, const Cast& cast, Id subject)
      : event_(event), cast_(cast), subject_(subject) {}

  void say(std::string_view phrase) {
    for (std::size_t open = phrase.find('{'); open != std::string_view::npos; open = phrase.find('{')) {
      const std::size_t close = phrase.find('}', open);
      words(phrase.substr(0, open));
      fill(phrase.substr(open + 1, close - open - 1));
      phrase.remove_prefix(close + 1);
    }
    words(phrase);
  }

  std::string text;  ///< Users' names go straight in, and keep their case.

 private:
  void words(std::string_view more) {
    const bool first = text.empty();
    text += more;
    if (first && !more.empty() && text[0] >= 'a' && text[0] <= 'z')
      text[0] = static_cast<char>(text[0] - 'a' + 'A');
  }

  void fill(std::string_view key) {
    const std::string_view member = key.substr(0, key.find("'s "));
    if (member == "id" || member == "other" || member == "unit") {
      const Id id = member == "id" ? event_.id : member == "other" ? event_.other : event_.unit;
      return member == key ? name(id) : belonging(id, key.substr(key.find(' ') + 1));
    }
    if (key == "by") return attacker();
    if (key == "harm") return harm();
    if (key == "origin") return origin();
    if (key == "order") return order();
    if (key == "target")
      return say(event_.other == 0                  ? ""
                 : event_.kind == EventKind::launch ? ", aimed at {other}"
                                                    : " {other}");
    if (key == "margin") return say(event_.value > 0 ? ", {seconds} s before the last chance to fire" : "");
    text += plain(key);
  }

  [[nodiscard]] std::string plain(std::string_view key) const {
    const Vec3& at = event_.position;
    if (key == "place") return fmt::format("({}, {}, {})", whole(at.x), whole(at.y), whole(at.z));
    if (key == "team") return cast_.info.teams.at(event_.team);
    if (key == "weapon") return cast_.weapon_name(event_.weapon);
    if (key == "value") return whole(event_.value);
    if (key == "seconds") return fmt::format("{:.1f}", event_.value);
    if (key == "kind") return spaced(name_of(event_.kind));
    const Objection* objection = key == "why" ? objection_for(event_) : nullptr;
    return objection != nullptr ? std::string(objection->text) : spaced(event_.reason);
  }

  static std::string whole(float number) {
    return fmt::format("{:.0f}", number > -0.5F && number < 0 ? 0 : number);
  }

  void name(Id id) {
    if (id == 0) return words("something");
    if (id == subject_) return words("it");
    if (const record::RecordedUnit* unit = cast_.info.unit(id)) {
      text += unit->name;
    } else {
      const Shot* shot = cast_.shot(id);
      words(fmt::format("{} {}", shot != nullptr ? Cast::noun_for(*shot) : "shot", id));
    }
  }

  void belonging(Id owner, std::string_view thing) {
    if (owner == subject_) return words(fmt::format("its {}", thing));
    words(fmt::format("the {} of ", thing));
    name(owner);
  }

  /// As in "red's tank_2 (tank_gun, shot 45)", or "red's cruise (threat 12)" where no unit fired it.
  void attacker() {
    const Shot* shot = cast_.shot(event_.other);
    if (shot == nullptr || shot->id == subject_) return name(event_.other);
    if (shot->shooter != 0 && shot->shooter == subject_ && event_.id != subject_) return words("it");
    const record::RecordedUnit* shooter = cast_.info.unit(shot->shooter);
    text += fmt::format("{}'s {}{}{}{} {})", cast_.info.teams.at(shot->team),
                        shooter != nullptr ? shooter->name + " (" : "", cast_.weapon_name(shot->weapon),
                        shooter != nullptr ? ", " : " (", Cast::noun_for(*shot), shot->id);
  }

  void harm() {
    const record::RecordedUnit* unit = cast_.info.unit(event_.id);
    const float hit_points = unit != nullptr ? cast_.facts.types[unit->type].hit_points : 100;
    const auto amount = [](float number) {
      return number < 9.5F ? fmt::format("{:.2g}", number) : whole(number);
    };
    text += hit_points == 100 ? amount(event_.value) + " health"
                              : fmt::format("{} hit points ({}% health)",
                                            amount(event_.value * hit_points / 100), amount(event_.value));
  }

  void origin() {
    const Shot* shot = cast_.shot(event_.id);
    if (shot == nullptr || shot->parent == 0) {
      return say(event_.unit == 0 ? "Launched from {place}" : "Launched from {place} by {unit}");
    }
    words("Split off from ");
    name(shot->parent);
    say(" at {place}");
  }

  void order() {
    if (event_.weapon != no_weapon) {
      return say(event_.unit != 0 ? "{unit} did not fire {weapon}"
                                  : "A raid of {team} did not fire {weapon}");
    }
    say(event_.unit != 0 ? "{unit} refused " : "The units of {team} refused ");
    if (event_.value >= 1 && event_.value <= action_count) {
      text += fmt::format("the order \"{}\"",
                          spaced(name_of(static_cast<Action>(static_cast<int>(event_.value) - 1))));
    } else {
      words("an order");
    }
    if (event_.other != 0) say(" against {other}");
  }

  const Event& event_;
  const Cast& cast_;
  Id subject_;
};

}  // namespace

std::string sentence(const Event& event, const Cast& cast, Id subject) {
  const Phrase* phrase = phrase_for(event);
  Sentence told(event, cast, subject);
  told.say(phrase != nullptr ? phrase->text : "There was an event of the kind \"{kind}\": {reason}.");
  return std::move(told.text);
}

std::string epitaph(const Event& end, const Cast& cast) {
  if (end.kind != EventKind::destroy || cast.shot(end.other) == nullptr) return sentence(end, cast, end.id);
  Sentence told(end, cast, end.id);
  told.say("It was destroyed by {by}.");
  return std::move(told.text);
}

bool has_words(const Event& event) {
  const Phrase* phrase = phrase_for(event);
  return phrase != nullptr &&
         (phrase->text.find("{why}") == std::string_view::npos || objection_for(event) != nullptr);
}

std::string_view leak_sentence(LeakReason reason) {
  return leak_meanings.at(static_cast<std::size_t>(reason));
}

std::string_view leak_sentence(LeakReason reason, LeakCause cause, const Cast& cast) {
  if (cause != LeakCause::none) return leak_causes.at(static_cast<std::size_t>(cause));
  // Only once every cause is ruled out are range, arc and sight to blame.
  if (reason == LeakReason::never_seen && cast.has_causes()) {
    return "Never seen: no radar that was on had it in range, in its arc and in sight.";
  }
  return leak_sentence(reason);
}

}  // namespace volley::story
