#include "hil/session/controls.hpp"

#include <algorithm>
#include <charconv>

namespace volley::hil {
namespace {

/// The number in a word such as `#3`, or else 0.
std::uint32_t hash_number(std::string_view word) {
  std::uint32_t number = 0;
  const char* end = word.data() + word.size();
  return word.starts_with('#') && std::from_chars(word.data() + 1, end, number).ptr == end ? number : 0;
}

/// Finds the one name that a word stands for: by its number, exactly, or as lines spell it.
class NameSearch {
 public:
  explicit NameSearch(std::string& word) : word_(word), number_(hash_number(word)) {}

  void consider(const Name& name, std::size_t number) {
    const int closeness = number == number_ ? 3 : name.full == word_ ? 2 : name.word == word_ ? 1 : 0;
    if (closeness == 0 || closeness < closeness_) return;
    tied_ = closeness == closeness_;
    closeness_ = closeness;
    found_ = &name;
  }

  /// Replaces the word with the full name, or returns why it cannot.
  std::string settle(const char* missing) {
    if (found_ == nullptr) return missing;
    if (tied_) return "ambiguous name; use #number";
    word_ = found_->full;
    return {};
  }

 private:
  std::string& word_;
  std::uint32_t number_;
  const Name* found_ = nullptr;
  int closeness_ = 0;
  bool tied_ = false;
};

std::string resolve_name(std::string& word, const std::vector<Name>& names, const char* missing) {
  NameSearch search(word);
  for (std::size_t i = 0; i < names.size(); ++i) search.consider(names[i], i + 1);
  return search.settle(missing);
}

std::string resolve_unit(Command& command, const std::vector<OwnUnit>& units) {
  if (!command.unit.empty()) {
    NameSearch search(command.unit);
    for (const OwnUnit& unit : units) search.consider(unit.name, unit.view.id);
    // The same words for an enemy's unit as for none, so that names cannot be probed.
    return search.settle("no such unit of yours");
  }
  if (command.action != Action::fly && command.action != Action::hover && command.action != Action::decoy) {
    return {};
  }
  const auto first = std::find_if(units.begin(), units.end(), [](const OwnUnit& unit) {
    return unit.view.helicopter && unit.view.health > 0;
  });
  if (first == units.end()) return "no helicopter";
  command.unit = first->name.full;
  return {};
}

std::string resolve(Command& command, const Picture& picture) {
  if (command.action == Action::raid) return resolve_name(command.name, picture.raids, "no such raid");
  if (command.action == Action::doctrine)
    return resolve_name(command.name, picture.switch_names, "no such switch");
  return resolve_unit(command, picture.units);
}

}  // namespace

std::string Controls::obey(const Request& request, Time now) {
  switch (request.verb) {
    case Verb::command:
      return submit(request.command, now);
    case Verb::pause:
      exchange_.set_paused(request.number != 0);
      return {};
    case Verb::speed:
      exchange_.set_speed(request.number);
      return {};
    case Verb::step:
      exchange_.step(static_cast<std::uint32_t>(request.number));
      return {};
    case Verb::nothing:
      return {};
    case Verb::bad:
      return request.text;
    default:
      return "not on this link";
  }
}

std::string Controls::submit(Command command, Time now) {
  if (std::string fault = resolve(command, *exchange_.picture()); !fault.empty()) return fault;
  const bool is_call = command.action == Action::raid || command.action == Action::fire_support;
  if (is_call && !calls_.spend(now)) return "too many calls";
  return exchange_.submit({device_, std::move(command)}) ? "" : "too many orders";
}

}  // namespace volley::hil
