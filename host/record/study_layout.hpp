// Writing and reading a study's file. docs/studies.md says the same for other readers.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "host/record/store/output.hpp"
#include "host/record/store/table.hpp"
#include "host/record/study_header.hpp"
#include "host/record/study_row.hpp"

namespace volley::record {

class StudyReader {
 public:
  explicit StudyReader(store::File file);
  StudyReader(const StudyReader&) = delete;
  StudyReader& operator=(const StudyReader&) = delete;

  [[nodiscard]] const std::string& path() const { return file_.name(); }
  /// Its `scenario` may be called while this reader lives.
  [[nodiscard]] const StudyHeader& header() const { return header_; }
  /// A finished file's rows are in run order. An unfinished one's are as they came in.
  [[nodiscard]] bool finished() const { return finished_; }
  [[nodiscard]] std::uint64_t row_count() const { return row_count_; }
  /// How many rows come before any damage.
  [[nodiscard]] std::uint64_t readable_rows() const;
  /// Up to `count` rows, each checked to be a run of this study.
  [[nodiscard]] std::vector<StudyRow> rows(std::uint64_t first, std::uint64_t count) const;
  void each_block(std::uint64_t count, const std::function<void(const std::vector<StudyRow>&)>& visit) const;
  /// Sets each row's run in `seen`, and refuses a run that was set already.
  void mark_runs(const std::vector<StudyRow>& block, std::vector<bool>& seen) const;
  [[noreturn]] void damaged(std::string_view fault) const { file_.damaged(fault); }

 private:
  [[nodiscard]] std::uint64_t details_before(std::uint64_t row) const;
  void read_details(std::uint64_t first, StoredRows& block) const;

  store::File file_;
  StudyHeader header_;
  store::TableReader table_;
  std::optional<store::TableReader> details_;
  std::uint64_t row_count_;
  bool finished_;
};

/// Writes a study into a staged file. The caller exposes or publishes it.
class StudyWriter {
 public:
  enum class Use : std::uint8_t { working, result };
  StudyWriter(store::Output& output, const StudyHeader& header, Use use);

  void append(const std::vector<StudyRow>& rows);
  [[nodiscard]] std::uint64_t row_count() const { return table_->rows(); }
  /// From here on, each save() survives a kill.
  void start_streaming();
  void save();
  /// Closes a working file, which stays unfinished.
  void close();
  /// Closes a result, whose rows must be in run order.
  void finish();

 private:
  store::File file_;
  std::optional<store::TableWriter> table_;
  std::optional<store::TableWriter> details_;
  std::uint64_t expected_rows_;
};

/// Stages a finished copy of the first `count` rows.
void copy_in_run_order(const StudyReader& source, std::uint64_t count, store::Output& output);

}  // namespace volley::record
