// The words for events and leaks, written for someone new to the game.
#pragma once

#include <string>
#include <string_view>

#include "analysis/story/cast.hpp"

namespace volley::story {

/// One plain sentence with its full stop, and no time. The unit or shot `subject`, if there is one, is "it".
/// The sentence may hold users' names, so escape it for a page.
std::string sentence(const Event& event, const Cast& cast, Id subject = 0);

/// The last word on a unit, given the event that destroyed it or took it away.
std::string epitaph(const Event& end, const Cast& cast);

/// False if sentence() can only repeat the event's kind or reason.
bool has_words(const Event& event);

/// What a leak reason means, whatever lay behind it.
std::string_view leak_sentence(LeakReason reason);
/// The truest thing that can be said of a leak: its cause, if it has one.
std::string_view leak_sentence(LeakReason reason, LeakCause cause, const Cast& cast);

}  // namespace volley::story
