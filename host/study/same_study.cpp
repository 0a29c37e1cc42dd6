#include "host/study/same_study.hpp"

#include <fmt/core.h>

#include <optional>
#include <sstream>

#include "host/scenario/suggest.hpp"
#include "host/study/arguments.hpp"

namespace volley::study {
namespace {

struct Mismatch {
  std::string what;
  std::string a;
  std::string b;
};

std::string sweeps_text(const record::StudyInfo& info) {
  std::string text;
  for (const record::Sweep& sweep : info.sweeps) text += (text.empty() ? "" : " and ") + format_sweep(sweep);
  return text.empty() ? "none" : text;
}

/// The first line at which two resolved scenarios part, with the table that it is in.
Mismatch scenario_mismatch(const std::string& a, const std::string& b) {
  std::istringstream a_lines(a);
  std::istringstream b_lines(b);
  std::string table;
  while (a_lines || b_lines) {
    std::string a_line;
    std::string b_line;
    std::getline(a_lines, a_line);
    std::getline(b_lines, b_line);
    if (a_line != b_line) {
      const auto shown = [](const std::string& line) {
        return line.empty() ? "nothing" : scenario::in_quotes(line);
      };
      return {"the scenario differs" + (table.empty() ? "" : " under " + table), shown(a_line),
              shown(b_line)};
    }
    if (a_line.starts_with('[')) table = a_line;
  }
  return {"the scenario's heightmap differs", "one", "another"};
}

std::optional<Mismatch> first_mismatch(const record::StudyHeader& a, const record::StudyHeader& b) {
  if (a.info.hash_kind != b.info.hash_kind) {
    const bool older = a.info.hash_kind < b.info.hash_kind;
    return Mismatch{"the kind of state hash differs", older ? "an older kind" : "a newer kind",
                    older ? "a newer" : "an older"};
  }
  if (a.info.written_by != b.info.written_by) {
    return Mismatch{"the release differs", a.info.written_by, b.info.written_by};
  }
  if (a.info.by_team != b.info.by_team) {
    const auto kept = [](bool by_team) { return by_team ? "results by team" : "only totals"; };
    return Mismatch{"the columns differ", kept(a.info.by_team), kept(b.info.by_team)};
  }
  if (a.info.sweeps != b.info.sweeps)
    return Mismatch{"--sweep differs", sweeps_text(a.info), sweeps_text(b.info)};
  for (std::uint32_t setting = 0; setting < a.fingerprints.size(); ++setting) {
    if (a.fingerprints[setting] == b.fingerprints[setting]) continue;
    return scenario_mismatch(a.resolved(setting), b.resolved(setting));
  }
  if (a.info.runs_per_setting != b.info.runs_per_setting) {
    return Mismatch{"--runs differs", std::to_string(a.info.runs_per_setting),
                    std::to_string(b.info.runs_per_setting)};
  }
  if (a.info.first_seed != b.info.first_seed) {
    return Mismatch{"--seed differs", std::to_string(a.info.first_seed), std::to_string(b.info.first_seed)};
  }
  return std::nullopt;
}

}  // namespace

std::string study_difference(const record::StudyHeader& a, const std::string& a_name,
                             const record::StudyHeader& b, const std::string& b_name) {
  const std::optional<Mismatch> found = first_mismatch(a, b);
  if (!found) return {};
  return fmt::format("{}: {} has {}, and {} has {}", found->what, a_name, found->a, b_name, found->b);
}

}  // namespace volley::study
