// What `volley run` and `volley resume` share: their options, and fighting a battle to its end.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "host/cli/battle_arguments.hpp"
#include "host/record/recorder.hpp"
#include "volley/battle.hpp"

namespace volley::cli {

struct FightArguments {
  BattleArguments battle;
  std::string out;
  std::string events;
  std::string report;
  std::string save;
  std::optional<double> save_at;
  record::RecordOptions record;
  bool json = false;

  /// Lists events only if an output needs them.
  [[nodiscard]] EngineOptions engine() const;
  /// Throws InputError if the outputs clash with each other or with an input.
  void check_outputs(const std::vector<std::string>& inputs) const;
};

/// Every option but those of `battle`.
void add_output_options(CommandLine command, FightArguments& arguments);

/// Steps the battle to its end, writes the outputs and prints the result.
void fight(const FightArguments& arguments, Battle& battle);

}  // namespace volley::cli
