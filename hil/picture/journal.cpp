#include "hil/picture/journal.hpp"

#include <fmt/core.h>

namespace volley::hil {

void Journal::add(const MessageKind& kind, double time, Id id, const std::function<std::string()>& text) {
  if (++this_second_[&kind] <= most_a_second) write(kind, time, id, text());
}

void Journal::sum_up(double time, bool battle_over) {
  if (time < second_ends_ && !battle_over) return;
  for (const auto& [kind, count] : this_second_) {
    if (count > most_a_second)
      write(*kind, time, 0, fmt::format("{} more {}", count - most_a_second, kind->several));
  }
  this_second_.clear();
  second_ends_ = time + 1;
}

void Journal::write(const MessageKind& kind, double time, Id id, std::string text) {
  messages_.push_back({++written_, time, kind.word, kind.tone, id, std::move(text)});
  if (messages_.size() > most_kept) messages_.pop_front();
  shared_.reset();
}

std::shared_ptr<const Messages> Journal::messages() {
  if (!shared_) shared_ = std::make_shared<const Messages>(messages_);
  return shared_;
}

}  // namespace volley::hil
