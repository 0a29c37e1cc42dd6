#pragma once

#include <functional>
#include <map>

#include "hil/picture/picture.hpp"

namespace volley::hil {

/// A sort of message.
struct MessageKind {
  const char* word;
  const char* tone;
  const char* several;  ///< Follows "12 more".
};

/// The player's messages. However large the battle, they come at a rate that can be read.
class Journal {
 public:
  static constexpr std::size_t most_kept = 500;
  /// Of each kind in one second of battle. The rest are counted in one more.
  static constexpr int most_a_second = 8;

  /// `kind` must outlive this. `text` is called only if the message is written.
  void add(const MessageKind& kind, double time, Id id, const std::function<std::string()>& text);
  /// Writes the counts of the messages that were left out, once their second or the battle is over.
  void sum_up(double time, bool battle_over);
  /// Oldest first.
  std::shared_ptr<const Messages> messages();

 private:
  void write(const MessageKind& kind, double time, Id id, std::string text);

  Messages messages_;
  std::shared_ptr<const Messages> shared_;  ///< Null when it is out of date.
  std::uint32_t written_ = 0;
  double second_ends_ = 1;
  std::map<const MessageKind*, int> this_second_;
};

}  // namespace volley::hil
