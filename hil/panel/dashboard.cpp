#include "hil/panel/dashboard.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <sstream>
#include <utility>

#include "hil/protocol/line.hpp"

namespace volley::hil {
namespace {

constexpr std::size_t log_rows = 4;

/// Each line fits a terminal of 80 columns.
constexpr std::array short_forms{
    "TBM     a ballistic missile",
    "RAM     a rocket, shell or mortar bomb",
    "CM/PGM  a cruise missile, bomb or other guided weapon",
    "AIR     an aircraft",
    "NCT     a track that is too erratic to fire on",
    "UNK     a track that is not yet identified",
    "TLL     seconds until the last chance to fire",
    "TOF     seconds until it is too low to stop",
    "SDT     it is aimed at the defence itself",
    "TTG     seconds until the next interceptor arrives",
    "away    interceptors in flight",
    "stock   interceptors, loaded + spare",
    "flags   F: its course is sure; S: SDT; then the interceptors in flight at it",
};

std::string word_at(const std::string& line, int place) {
  std::istringstream words(line);
  std::string word;
  for (int i = 0; i <= place; ++i) {
    if (!(words >> word)) return {};
  }
  return word;
}

std::string after_words(const std::string& line, int count) {
  std::size_t at = 0;
  for (int i = 0; i < count; ++i) at = std::min(line.find(' ', at), line.size() - 1) + 1;
  return line.substr(at);
}

std::string styled(const char* codes, std::string_view text) {
  return fmt::format("\x1b[{}m{}\x1b[0m", codes, text);
}
std::string lamp(bool lit, const char* codes, std::string_view text) {
  return styled(lit ? codes : "2", fmt::format(" {} ", text));
}

std::string track_row(const std::string& line) {
  return fmt::format("{:>7} {:<7}{:>7}{:>7}{:>7}{:>7}  {}", word_at(line, 1), word_at(line, 2),
                     word_at(line, 3), word_at(line, 4), word_at(line, 5), word_at(line, 6),
                     word_at(line, 7));
}

}  // namespace

std::vector<std::string> Dashboard::subscriptions() {
  return {"SUB CLOCK",  "SUB STATUS 4", "SUB HOLD_FIRE", "SUB TRACKS",    "SUB TRACK_LIST 4",
          "SUB STOCKS", "SUB SWITCHES", "SUB RAIDS",     "SUB UNITS 4",   "SUB MISSILES 4",
          "SUB SEEKER", "SUB LINK",     "SUB WARNINGS",  "SUB ENEMIES 4", "SUB AMMO 4"};
}

bool Dashboard::hear(const std::string& line) {
  static const std::map<std::string, std::string> row_names = {
      {"TRACK_LIST", "TRACK"}, {"STOCKS", "STOCK"},  {"SWITCHES", "SWITCH"}, {"RAIDS", "RAID_NAME"},
      {"UNITS", "UNIT"},       {"ENEMIES", "ENEMY"}, {"AMMO", "ROUNDS"}};
  const std::string name = word_at(line, 0);
  if (const auto list = row_names.find(name); list != row_names.end()) {
    lists_[list->second].clear();
  } else if (lists_.contains(name)) {
    lists_[name].push_back(line);
  } else if (name == "STATUS") {
    std::string& row = status_[word_at(line, 1)];
    row = (word_at(line, 2) == "1" ? "" : row + " ") + after_words(line, 3);
  } else if (name == "LINK" || name == "WARNING" || name == "ERR") {
    note(line);
  } else {
    latest_[name] = line;
  }
  return name == "WARNING";
}

void Dashboard::note(const std::string& line) {
  log_.push_back(line);
  if (log_.size() > log_rows) log_.pop_front();
}

std::optional<std::string> Dashboard::press(char key) {
  // An arrow is ESC, [ and a letter, which must not be taken for shortcuts.
  if (key == '\x1b') {
    escape_ = 1;
    typed_.reset();
    return {};
  }
  if (escape_ == 2) {
    if (key >= '@') escape_ = 0;
    if (key != 'C' && key != 'D') return {};
    facing_ = (facing_ + (key == 'C' ? 15 : 345)) % 360;
    note(fmt::format("facing {}", facing_));
    return fmt::format("SET FACING {}", facing_);
  }
  escape_ = escape_ == 1 && (key == '[' || key == 'O') ? 2 : 0;
  if (escape_ == 2) return {};
  return typed_ ? edit(key) : shortcut(key);
}

std::optional<std::string> Dashboard::shortcut(char key) {
  // A terminal reports no key's release. A held key repeats, and silence then centres the stick.
  static const std::map<char, std::string> fixed = {
      {'.', "STEP"},           {'w', "FLY 100 0 0 0"}, {'s', "FLY -100 0 0 0"},
      {'a', "FLY 0 0 0 -100"}, {'d', "FLY 0 0 0 100"}, {'r', "FLY 0 0 100 0"},
      {'f', "FLY 0 0 -100 0"}, {'t', "FLY 0 0 0 0 1"}, {'v', "HOVER"}};
  if (const auto found = fixed.find(key); found != fixed.end()) return found->second;
  if (key == 'h') return fmt::format("SET HOLD_FIRE {:d}", value("HOLD_FIRE", 1) != "1");
  if (key == ' ') return fmt::format("SET PAUSE {:d}", value("CLOCK", 4) != "1");
  if (key == '+' || key == '-') {
    return fmt::format("SET SPEED {:g}",
                       std::strtod(value("CLOCK", 3).c_str(), nullptr) * (key == '+' ? 2 : 0.5));
  }
  if (key == '?') explaining_ = !explaining_;
  if (key == ':') typed_.emplace();
  if (key == 'q' || key == '\x04') quit_ = true;
  return {};
}

std::optional<std::string> Dashboard::edit(char key) {
  if (key == '\n' || key == '\r') {
    note("> " + *typed_);
    return std::exchange(typed_, std::nullopt);
  }
  if ((key == '\x7f' || key == '\b') && !typed_->empty()) typed_->pop_back();
  if (key >= ' ' && key <= '~' && typed_->size() < longest_line_in) *typed_ += key;
  return {};
}

std::string Dashboard::value(const std::string& name, int place) const {
  const auto found = latest_.find(name);
  return found == latest_.end() ? "-" : word_at(found->second, place);
}

std::string Dashboard::listed(const std::string& name) const {
  std::string text;
  if (const auto list = lists_.find(name); list != lists_.end()) {
    for (const std::string& row : list->second) text += after_words(row, 1) + "   ";
  }
  return text;
}

std::vector<std::string> Dashboard::rows(bool joined, std::size_t height) const {
  const std::string seeker = value("SEEKER", 1);
  const std::string missiles = value("MISSILES", 1);
  std::vector<std::string> rows = {fmt::format(
      "{} {:>7} s  x{} {}{}{}{}{}", styled("1", "VOLLEY"), value("CLOCK", 2), value("CLOCK", 3),
      lamp(value("CLOCK", 4) == "1", "7", "PAUSED"), lamp(value("HOLD_FIRE", 1) == "1", "7;31", "HOLD FIRE"),
      lamp(missiles != "0" && missiles != "-", "7;33", "AWAY"),
      lamp(seeker == "locked" || seeker == "searching", "7;32", "SEEKER " + seeker),
      joined ? "" : styled("1;31", " waiting for the battle"))};
  for (const auto& [row, text] : status_) rows.push_back(styled("32", text));
  if (explaining_) rows.insert(rows.end(), short_forms.begin(), short_forms.end());
  rows.push_back("stocks    " + listed("STOCK"));
  rows.push_back("switches  " + listed("SWITCH"));
  rows.push_back("raids     " + listed("RAID_NAME"));
  rows.push_back("units     " + listed("UNIT"));
  rows.push_back("rounds    " + listed("ROUNDS"));
  rows.push_back("enemies   " + listed("ENEMY"));
  rows.push_back(styled("4", track_row("- track class x y z TLL flags")) + "  of " + value("TRACKS", 1));
  if (const auto tracks = lists_.find("TRACK"); tracks != lists_.end()) {
    for (const std::string& line : tracks->second) rows.push_back(track_row(line));
  }
  rows.resize(height - std::min(height, log_rows + 2));
  for (std::size_t i = 0; i < log_rows; ++i) rows.push_back(i < log_.size() ? styled("33", log_[i]) : "");
  rows.push_back(styled("2", "h hold fire  left/right facing  space pause  . step  +/- speed  q quit"));
  rows.push_back(typed_
                     ? ":" + *typed_ + "_"
                     : styled("2", "w/s a/d r/f fly  t fire  v hover  : type a line  ? what the words mean"));
  return rows;
}

}  // namespace volley::hil
