// Everything in a study's file but the rows.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "host/record/store/file.hpp"
#include "host/record/study_file.hpp"

namespace volley::record {

/// Scenarios and terrains are fetched one at a time, as there may be thousands.
struct StudyHeader {
  StudyInfo info;
  std::vector<std::uint64_t> fingerprints;  ///< Each setting's Scenario::rules_hash().
  std::vector<std::uint32_t> terrains;      ///< Settings with the same number here share their ground.
  std::function<std::string(std::uint32_t setting)> resolved;
  std::function<std::shared_ptr<const Terrain>(std::uint32_t setting)> terrain;

  [[nodiscard]] StoredScenario scenario(std::uint32_t setting) const {
    return {resolved(setting), *terrain(setting)};
  }
};

void write_study_header(store::File& file, const StudyHeader& header);
/// Its functions may be called while the file lives.
StudyHeader read_study_header(const store::File& file);

}  // namespace volley::record
