#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "host/study/plan.hpp"

namespace volley::study {

/// Cuts a plan's runs into batches.
class Dealer {
 public:
  /// `batch` is the battles in each, or 0 to suit their size. `skipped` is by run, and may be empty.
  Dealer(const Plan& plan, const std::string& backend, std::uint32_t batch, std::vector<bool> skipped);

  /// The next batch, for one of `workers`. It is empty once all are dealt.
  std::vector<std::uint64_t> deal(std::uint64_t workers);

 private:
  const Plan& plan_;
  bool on_device_;
  std::uint32_t batch_;
  std::vector<bool> skipped_;
  std::uint64_t next_run_;
  std::uint64_t undealt_;
};

}  // namespace volley::study
