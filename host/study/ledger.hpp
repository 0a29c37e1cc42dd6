// Which of a study's runs are saved, and which are to be fought next.
#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <mutex>
#include <optional>
#include <vector>

#include "host/study/dealer.hpp"

namespace volley::study {

/// Rows go into a working file as each batch ends, in whatever order that is, so a kill loses only the
/// batches that were being fought. finish() copies them into run order.
class Ledger {
 public:
  /// Starts the working file. When resuming it begins with the rows that an earlier process saved, and it
  /// takes that process's file's place only once it holds them all.
  Ledger(const StudyRequest& request, const Plan& plan, const StudyHooks& hooks);

  [[nodiscard]] std::uint64_t saved() const { return saved_; }
  /// Saves the rows and deals the next batch, as Dealer::deal does. Any thread may call it.
  std::vector<std::uint64_t> exchange(const std::vector<record::StudyRow>& rows, const Staffing& staff,
                                      int processes);
  /// Puts the finished file in place, and opens it.
  record::StudyFile finish();

 private:
  /// Returns, by run, which were taken.
  std::vector<bool> take_over(const std::string& path);
  void save(const std::vector<record::StudyRow>& rows);

  const StudyRequest& request_;
  const Plan& plan_;
  record::store::Output output_;
  std::optional<record::StudyWriter> writer_;
  std::optional<Dealer> dealer_;
  std::atomic<std::uint64_t> saved_ = 0;
  std::exception_ptr failure_;
  std::mutex mutex_;
};

}  // namespace volley::study
