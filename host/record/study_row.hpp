// A battle's summary as a row of a study, and rows as plain bytes.
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <unordered_map>

#include "host/record/study_file.hpp"

namespace volley::record {

class RowMaker {
 public:
  /// The study's info must outlive this.
  explicit RowMaker(const StudyInfo& info);

  /// `radars` has a bit for each of the study's teams that had a radar, or an ally with one.
  [[nodiscard]] StudyRow row(std::uint64_t run, const Summary& summary, std::uint32_t radars = ~0U) const;
  [[nodiscard]] std::uint8_t team(const std::string& name) const;

 private:
  using Numbers = std::unordered_map<std::string_view, std::uint32_t>;
  void add_details(StudyRow& row, const Summary& summary) const;

  const StudyInfo& info_;
  Numbers weapons_;
  Numbers types_;
  Numbers units_;
};

/// A row at a fixed size, as it is stored. The details of all the rows are in one list beside them.
struct StoredRow {
  std::uint64_t run = 0;
  std::uint32_t setting = 0;
  std::uint32_t ticks = 0;
  std::uint64_t seed = 0;
  std::uint64_t state_hash = 0;
  ThreatCounts threats;
  std::uint64_t interceptors_fired = 0;
  std::array<double, max_study_teams> damage{};
  std::array<std::uint32_t, max_study_teams> destroyed{};
  std::uint8_t winner = no_winner;
  std::array<TeamResult, max_study_teams> teams{};
  std::uint64_t details_end = 0;  ///< Its details run to here from the last row's end.
};

struct StoredRows {
  std::vector<StoredRow> rows;
  std::vector<Detail> details;
  std::uint64_t details_start = 0;  ///< The place of the first detail in the whole list.
};

StoredRows stored(const std::vector<StudyRow>& rows, std::uint64_t details_start = 0);
/// Each `details_end` must lie in order within the details.
std::vector<StudyRow> unstored(const StudyInfo& info, const StoredRows& stored);

}  // namespace volley::record
