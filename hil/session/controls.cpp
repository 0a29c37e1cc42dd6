#include "hil/session/controls.hpp"

#include <algorithm>
#include <charconv>

#include "hil/session/sticks.hpp"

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
    found_number_ = number;
  }

  [[nodiscard]] Id found() const { return static_cast<Id>(found_number_); }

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
  std::size_t found_number_ = 0;
  int closeness_ = 0;
  bool tied_ = false;
};

std::string resolve_name(std::string& word, const std::vector<Name>& names, const char* missing) {
  NameSearch search(word);
  for (std::size_t i = 0; i < names.size(); ++i) search.consider(names[i], i + 1);
  return search.settle(missing);
}

std::string resolve_unit(Order& order, const std::vector<OwnUnit>& units) {
  Command& command = order.command;
  if (!command.unit.empty()) {
    NameSearch search(command.unit);
    for (const OwnUnit& unit : units) search.consider(unit.name, unit.view.id);
    order.unit = search.found();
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
  order.unit = first->view.id;
  return {};
}

/// A target is an enemy that is in sight, or an aircraft that the network tracks.
std::string resolve_target(Command& command, const Picture& picture) {
  NameSearch search(command.target);
  for (const Sighting& enemy : picture.enemies) {
    if (enemy.in_sight) search.consider(enemy.name, enemy.view.id);
  }
  const Id number = hash_number(command.target);
  const auto tracked = [&](const TrackView& track) {
    return track.id == number && std::string_view(track.track_class) == "AIR";
  };
  if (search.found() != 0 || std::ranges::none_of(picture.network.tracks, tracked))
    return search.settle("no such enemy in sight");
  command.target.clear();
  command.target_id = number;
  return {};
}

std::string resolve(Order& order, const Picture& picture) {
  Command& command = order.command;
  if (command.action == Action::raid) return resolve_name(command.name, picture.raids, "no such raid");
  if (command.action == Action::doctrine)
    return resolve_name(command.name, picture.switch_names, "no such switch");
  std::string fault = resolve_unit(order, picture.units);
  return fault.empty() && command.action == Action::attack ? resolve_target(command, picture) : fault;
}

}  // namespace

std::string Controls::obey(const Request& request, Time now) {
  switch (request.verb) {
    case Verb::command:
      return submit(request.command, now);
    case Verb::cancel:
      return exchange_.cancel(device_, static_cast<std::uint32_t>(request.number))
                 ? ""
                 : "no such order of yours is waiting";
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
  Order order{device_, std::move(command)};
  std::string fault = queue(order, now);
  if (!fault.empty() && refusals_.spend(now)) exchange_.list_refused(order, fault);
  return fault;
}

std::string Controls::queue(Order& order, Time now) {
  if (std::string fault = resolve(order, *exchange_.picture()); !fault.empty()) return fault;
  const Action action = order.command.action;
  if ((action == Action::raid || action == Action::fire_support) && !calls_.spend(now))
    return "too many calls";
  order.pull = action == Action::fly && is_new_pull(order, now);
  const char* fault = exchange_.submit(order);
  return fault != nullptr ? fault : "";
}

/// Silence lets go of a trigger, as it centres a stick.
bool Controls::is_new_pull(const Order& order, Time now) {
  const auto heard = triggers_.find(order.unit);
  const bool was_down = heard != triggers_.end() && now - heard->second <= Sticks::centre_after;
  if (order.command.on) {
    triggers_[order.unit] = now;
  } else {
    triggers_.erase(order.unit);
  }
  return order.command.on && !was_down;
}

}  // namespace volley::hil
