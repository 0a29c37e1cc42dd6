#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace volley::hil {

/// What `volley panel` shows on a terminal, and what its keys send. It does no input or output itself.
class Dashboard {
 public:
  static std::vector<std::string> subscriptions();

  /// Takes a line from the battle. Returns true if it deserves the bell.
  bool hear(const std::string& line);
  /// Takes one typed byte, and returns the line to send for it, if any.
  std::optional<std::string> press(char key);
  /// The screen's rows, with ANSI colours.
  [[nodiscard]] std::vector<std::string> rows(bool joined, std::size_t height) const;
  [[nodiscard]] bool quit() const { return quit_; }

 private:
  std::optional<std::string> shortcut(char key);
  std::optional<std::string> edit(char key);
  void note(const std::string& line);
  /// A word of the latest line with this name, counted from 1 after the name.
  [[nodiscard]] std::string value(const std::string& name, int place) const;
  [[nodiscard]] std::string listed(const std::string& name) const;

  std::map<std::string, std::string> latest_;              ///< By the line's name.
  std::map<std::string, std::vector<std::string>> lists_;  ///< By the name of a row.
  std::map<std::string, std::string> status_;              ///< By row.
  std::deque<std::string> log_;
  std::optional<std::string> typed_;  ///< The line being typed after `:`.
  int escape_ = 0;                    ///< 1 after ESC, and 2 within its sequence.
  int facing_ = 0;
  bool explaining_ = false;  ///< The short forms are spelt out under the status.
  bool quit_ = false;
};

}  // namespace volley::hil
