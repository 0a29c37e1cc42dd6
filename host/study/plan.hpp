// A study's settings, each loaded and checked before the first run.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "host/record/study_layout.hpp"
#include "host/scenario/scenario_file.hpp"
#include "host/study/study.hpp"
#include "kernels/backend.hpp"
#include "volley/scenario.hpp"

namespace volley::study {

/// Constant once made, so threads share it.
class Plan {
 public:
  /// Throws InputError for a fault in the request or in any setting. The request and its scenario's file
  /// must outlive the plan.
  Plan(const StudyRequest& request, const scenario::ScenarioFile& file, const StudyHooks& hooks = {});
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;

  [[nodiscard]] const record::StudyHeader& header() const { return header_; }
  [[nodiscard]] const record::StudyInfo& info() const { return header_.info; }
  [[nodiscard]] std::uint32_t setting_of(std::uint64_t run) const {
    return static_cast<std::uint32_t>(run / info().runs_per_setting);
  }
  [[nodiscard]] Scenario scenario(std::uint32_t setting) const;
  /// The units and raid shots in a setting's battle, as a guide to the memory that it needs.
  [[nodiscard]] std::uint64_t size(std::uint32_t setting) const { return sizes_[setting]; }
  /// Of one run, over all the settings.
  [[nodiscard]] const kernels::Workload& mean_workload() const { return mean_workload_; }
  /// The row of a run that was fought in this scenario.
  [[nodiscard]] record::StudyRow row(std::uint64_t run, const Scenario& scenario,
                                     const Summary& summary) const;
  /// Equal in two processes only if they would give the same rows.
  [[nodiscard]] std::uint64_t fingerprint() const;

 private:
  [[nodiscard]] Scenario load(std::uint32_t setting) const;
  void load_settings(const StudyHooks& hooks);

  const StudyRequest& request_;
  const scenario::ScenarioFile& file_;
  record::StudyHeader header_;
  std::optional<record::RowMaker> rows_;
  std::vector<std::uint64_t> sizes_;
  kernels::Workload mean_workload_;
  std::vector<Scenario> kept_;  ///< Of the first settings. The rest are loaded again when they are needed.
};

}  // namespace volley::study
