// What the C API's opaque pointers point to.
#pragma once

#include <deque>
#include <span>
#include <string>
#include <vector>

#include "host/capi/registry.hpp"
#include "volley/battle.hpp"

namespace volley::capi {

/// Strings as an array of C pointers.
class NameList {
 public:
  explicit NameList(std::vector<std::string> names);
  NameList(const NameList&) = delete;
  NameList& operator=(const NameList&) = delete;

  [[nodiscard]] const char* const* data() const { return pointers_.data(); }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(pointers_.size()); }

 private:
  std::vector<std::string> names_;
  std::vector<const char*> pointers_;
};

/// Events that wait to be drained, oldest first, and never more than `limit` of them.
struct EventQueue {
  std::size_t limit = 0;
  std::uint64_t dropped = 0;
  std::deque<Event> waiting;

  void add(std::span<const Event> events);
  void discard_from(std::uint32_t tick);
};

/// A battle's units in C's layout, made at most once between two steps.
class UnitTable {
 public:
  std::span<const volley_unit> of(const Battle& battle);
  void expire() { current_ = false; }

 private:
  std::vector<volley_unit> units_;
  std::vector<std::string> names_;
  bool current_ = false;
};

/// A battle's score in C's layout, made at most once between two steps.
class ScoreTable {
 public:
  volley_score of(const Battle& battle);
  void expire() { current_ = false; }

 private:
  Score score_;  ///< Holds the names.
  std::vector<volley_team_score> teams_;
  std::vector<volley_credit> weapons_;
  std::vector<volley_credit> types_;
  bool current_ = false;
};

/// The last answers that were lent to the caller.
struct Answers {
  NetworkView network;
  std::vector<volley_track> tracks;
  std::vector<volley_missile> missiles;
  std::vector<volley_stock> stocks;
  std::vector<volley_switch> switches;
  std::vector<volley_ammunition> ammunition;
  std::vector<Id> seen;
};

}  // namespace volley::capi

struct volley_scenario {
  volley::Scenario scenario;
  volley::capi::NameList teams{scenario.teams()};
  volley::capi::NameList weapons{scenario.weapons()};
  volley::capi::NameList types{scenario.types()};
};

struct volley_battle {
  volley::Battle battle;
  volley::capi::EventQueue events;
  std::string backend = battle.summary().backend;
  volley::capi::UnitTable units;
  volley::capi::ScoreTable score;
  volley::capi::Answers answers;
  bool torn = false;  ///< A step or a restore stopped half-way.
};

struct volley_snapshot {
  volley::Snapshot snapshot;
};

struct volley_save {
  std::vector<std::byte> bytes;
};

namespace volley::capi {

inline volley_battle& whole_battle(const volley_battle* battle) {
  volley_battle& handle = held(battle, "battle");
  if (handle.torn)
    throw Fault(VOLLEY_FAILED, "an earlier failure left this battle unusable: restore a snapshot");
  return handle;
}

}  // namespace volley::capi
