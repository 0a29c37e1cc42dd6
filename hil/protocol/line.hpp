// The line protocol's syntax: bytes to lines, and lines to requests. docs/protocol.md describes it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "volley/command.hpp"

namespace volley::hil {

inline constexpr int protocol_version = 1;
/// Lines are under 60 bytes. We read that as leaving out the newline, and write as if it were counted.
inline constexpr std::size_t longest_line_in = 59;
inline constexpr std::size_t longest_line_out = 58;
inline constexpr std::size_t longest_word = 24;

enum class Topic : std::uint8_t {
  clock,
  state,
  status,
  hold_fire,
  switches,
  tracks,
  track_list,
  stocks,
  missiles,
  units,
  raids,
  seeker,
  link,
  warnings,
  unit_states,
  ammo,
  enemies,
  shots,
  impacts,
  decoys,
  missions,
  flight,
  orders,
  messages,
  result,
};
inline constexpr std::size_t topic_count = static_cast<std::size_t>(Topic::result) + 1;

std::string_view name_of(Topic topic);

enum class Verb : std::uint8_t {
  nothing,  ///< A blank line, or an ERR or CHALLENGE: to answer one could start an endless exchange.
  bad,      ///< text: the reason.
  hello,    ///< text: the device's name.
  bye,
  ping,
  answer,       ///< text: the challenge's code. token.
  subscribe,    ///< topic. number: the most updates a second.
  unsubscribe,  ///< topic.
  pause,        ///< number: 0 or 1.
  speed,        ///< number.
  step,         ///< number: how many ticks.
  command,      ///< command, with its names as the device spelt them.
  cancel,       ///< number: the order's.
};

struct Request {
  Verb verb = Verb::nothing;
  std::string text;
  std::string token;
  Topic topic = Topic::tracks;
  double number = 0;
  Command command;

  /// It works a control, as against managing the conversation.
  [[nodiscard]] bool is_control() const {
    return verb == Verb::command || verb == Verb::cancel || verb == Verb::pause || verb == Verb::speed ||
           verb == Verb::step;
  }
};

/// Reads any bytes, and never throws. `line` has no line ending.
Request parse_line(std::string_view line);

/// Cuts a stream at each CR or LF, in bounded memory. An over-long line comes out once, cut to one byte
/// more than the limit, so that parse_line refuses it.
class LineSplitter {
 public:
  /// The lines that these bytes complete, without the empty ones.
  std::vector<std::string> feed(std::string_view bytes);
  /// Forgets half a line.
  void clear() { partial_.clear(); }

 private:
  std::string partial_;
};

/// The lines of a datagram or the like, whose last needs no line ending.
std::vector<std::string> split_lines(std::string_view message);

/// A name as one word of a line: cut to `longest_word`, with `_` for each space or byte that is not ASCII.
std::string as_word(std::string_view name);
/// Text as one line for a device: printable ASCII within the length limit, and a newline.
std::string as_line(std::string_view text);

}  // namespace volley::hil
