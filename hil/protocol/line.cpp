#include "hil/protocol/line.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <utility>

#include "hil/clock/clock.hpp"

namespace volley::hil {
namespace {

constexpr std::array<std::string_view, topic_count> topic_names = {
    "CLOCK",       "STATE",    "STATUS",   "HOLD_FIRE", "SWITCHES", "TRACKS", "TRACK_LIST",
    "STOCKS",      "MISSILES", "UNITS",    "RAIDS",     "SEEKER",   "LINK",   "WARNINGS",
    "UNIT_STATES", "AMMO",     "ENEMIES",  "SHOTS",     "IMPACTS",  "DECOYS", "MISSIONS",
    "FLIGHT",      "ORDERS",   "MESSAGES", "RESULT"};
constexpr double usual_rate = 10;

bool is_printable(char byte) { return byte >= ' ' && byte <= '~'; }

std::optional<double> number_in(std::string_view word) {
  if (word.size() > 1 && word[0] == '+' && word[1] != '-') word.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc() || end != word.data() + word.size()) return {};
  return value;
}

/// Reads a line's words in order. The first fault is kept, and later reads give harmless values, so that
/// a flood of bad lines costs no exceptions.
class Words {
 public:
  explicit Words(std::string_view line) {
    for (std::size_t at = 0; (at = line.find_first_not_of(" \t", at)) != std::string_view::npos;) {
      words_.push_back(line.substr(at, line.find_first_of(" \t", at) - at));
      at += words_.back().size();
    }
  }

  [[nodiscard]] bool more() const { return next_ < words_.size(); }
  [[nodiscard]] const char* fault() const { return fault_; }
  void fail(const char* reason) {
    if (fault_ == nullptr) fault_ = reason;
  }
  void skip_rest() { next_ = words_.size(); }

  std::string optional_name() { return more() ? std::string(words_[next_++]) : std::string(); }

  std::string name() {
    if (!more()) fail("needs a name");
    return optional_name();
  }

  std::string keyword() {
    std::string word = name();
    for (char& letter : word) letter = letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter;
    return word;
  }

  /// Takes the next word if it is this one.
  bool take(std::string_view wanted) {
    if (!more()) return false;
    if (keyword() == wanted) return true;
    --next_;
    return false;
  }

  double number(double low, double high) {
    const std::optional<double> value = more() ? number_in(words_[next_++]) : std::nullopt;
    if (!value) fail("needs a number");
    if (value && *value >= low && *value <= high) return *value;
    fail("out of range");
    return low;
  }

  int count(int high) {
    const double value = more() ? number(1, high) : 1;
    if (value != static_cast<int>(value)) fail("needs a whole number");
    return static_cast<int>(value);
  }

  bool on_or_off() {
    const std::string word = optional_name();
    if (word != "0" && word != "1") fail("needs 0 or 1");
    return word == "1";
  }

  /// Lets `name value` stand for `value name`.
  void put_value_first() {
    if (words_.size() == next_ + 2 && !number_in(words_[next_])) std::swap(words_[next_], words_.back());
  }

 private:
  std::vector<std::string_view> words_;
  std::size_t next_ = 0;
  const char* fault_ = nullptr;
};

Request order(Command command) { return {.verb = Verb::command, .command = std::move(command)}; }

// Here and below, the members of a braced list are read from left to right.
Request read_setting(Words& words) {
  const std::string setting = words.keyword();
  if (setting == "PAUSE") return {.verb = Verb::pause, .number = words.on_or_off() ? 1.0 : 0.0};
  if (setting == "SPEED") return {.verb = Verb::speed, .number = words.number(least_speed, greatest_speed)};
  words.put_value_first();
  if (setting == "HOLD_FIRE") {
    return order({words.on_or_off() ? Action::hold_fire : Action::weapons_free, words.optional_name()});
  }
  if (setting == "JOINED") return order({words.on_or_off() ? Action::join : Action::leave, words.name()});
  if (setting == "FACING") {
    const auto heading = static_cast<float>(words.number(-360, 360));
    return order({.action = Action::face, .unit = words.optional_name(), .heading = heading});
  }
  if (setting == "RADAR") {
    const bool on = words.on_or_off();
    return order({.action = Action::radar, .unit = words.optional_name(), .on = on});
  }
  if (setting == "SWITCH") {
    const bool on = words.on_or_off();
    return order({.action = Action::doctrine, .name = words.name(), .on = on});
  }
  words.fail("no such setting");
  return {};
}

Request read_fly(Words& words) {
  Command fly{.action = Action::fly};
  for (float* axis : {&fly.forward, &fly.sideways, &fly.climb, &fly.turn}) {
    *axis = static_cast<float>(words.number(-100, 100) / 100);
  }
  fly.on = words.more() && words.on_or_off();
  fly.unit = words.optional_name();
  return order(std::move(fly));
}

Place read_place(Words& words) {
  const auto coordinate = [&] { return static_cast<float>(words.number(-1e6, 1e6)); };
  return {coordinate(), coordinate()};
}

Request read_fire_support(Words& words) {
  return order({.action = Action::fire_support,
                .to = read_place(words),
                .count = words.take("SALVO") ? 0 : words.count(100)});
}

Request read_move(Words& words) {
  const Place to = read_place(words);
  return order({.action = Action::move, .unit = words.name(), .to = to});
}

Request read_attack(Words& words) {
  std::string target = words.name();
  return order({.action = Action::attack, .unit = words.name(), .target = std::move(target)});
}

Request read_cancel(Words& words) {
  if (!words.more()) words.fail("needs a number");
  return {.verb = Verb::cancel, .number = static_cast<double>(words.count(std::numeric_limits<int>::max()))};
}

Topic read_topic(Words& words) {
  const auto* const found = std::find(topic_names.begin(), topic_names.end(), words.keyword());
  if (found != topic_names.end()) return static_cast<Topic>(found - topic_names.begin());
  words.fail("no such topic");
  return Topic::tracks;
}

Request read_request(Words& words) {
  const std::string verb = words.keyword();
  if (verb == "SET") return read_setting(words);
  if (verb == "FLY") return read_fly(words);
  if (verb == "FIRE_SUPPORT") return read_fire_support(words);
  if (verb == "MOVE") return read_move(words);
  if (verb == "ATTACK") return read_attack(words);
  if (verb == "CANCEL") return read_cancel(words);
  if (verb == "HOVER") return order({Action::hover, words.optional_name()});
  if (verb == "DECOY") return order({Action::decoy, words.optional_name()});
  if (verb == "RAID") return order({.action = Action::raid, .name = words.name()});
  if (verb == "STEP") return {.verb = Verb::step, .number = static_cast<double>(words.count(1'000'000))};
  if (verb == "PING") return {Verb::ping};
  if (verb == "BYE") return {Verb::bye};
  if (verb == "ANSWER") return {Verb::answer, words.name(), words.optional_name()};
  if (verb == "UNSUB") return {.verb = Verb::unsubscribe, .topic = read_topic(words)};
  if (verb == "SUB") {
    const Topic topic = read_topic(words);
    return {.verb = Verb::subscribe,
            .topic = topic,
            .number = words.more() ? words.number(0.1, 100) : usual_rate};
  }
  Request request;
  if (verb == "HELLO") {
    request = {Verb::hello, words.name()};
  } else if (verb != "ERR" && verb != "CHALLENGE") {
    words.fail("unknown line");
  }
  words.skip_rest();
  return request;
}

}  // namespace

std::string_view name_of(Topic topic) { return topic_names[static_cast<std::size_t>(topic)]; }

Request parse_line(std::string_view line) {
  if (line.size() > longest_line_in) return {Verb::bad, "line too long"};
  const auto is_text = [](char byte) { return is_printable(byte) || byte == '\t'; };
  if (!std::all_of(line.begin(), line.end(), is_text)) return {Verb::bad, "not ASCII"};
  Words words(line);
  if (!words.more()) return {};
  Request request = read_request(words);
  if (words.more()) words.fail("too many values");
  return words.fault() == nullptr ? std::move(request) : Request{Verb::bad, words.fault()};
}

std::vector<std::string> LineSplitter::feed(std::string_view bytes) {
  std::vector<std::string> lines;
  for (const char byte : bytes) {
    if (byte == '\n' || byte == '\r') {
      if (!partial_.empty()) lines.push_back(std::exchange(partial_, {}));
    } else if (partial_.size() <= longest_line_in) {
      partial_ += byte;
    }
  }
  return lines;
}

std::vector<std::string> split_lines(std::string_view message) {
  return LineSplitter().feed(std::string(message) + '\n');
}

std::string as_word(std::string_view name) {
  std::string word(name.empty() ? "_" : name.substr(0, longest_word));
  std::replace_if(
      word.begin(), word.end(), [](char byte) { return byte == ' ' || !is_printable(byte); }, '_');
  return word;
}

std::string as_line(std::string_view text) {
  std::string line(text.substr(0, longest_line_out));
  std::replace_if(line.begin(), line.end(), [](char byte) { return !is_printable(byte); }, '?');
  return line + '\n';
}

}  // namespace volley::hil
