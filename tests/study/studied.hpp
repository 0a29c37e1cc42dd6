#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "host/study/study.hpp"
#include "tests/record/recorded.hpp"

namespace volley::test {

/// A study of 4 settings and 5 seeds, whose battles end at different ticks.
class Study : public testing::Test {
 protected:
  [[nodiscard]] study::StudyRequest request(const std::string& out = "s.h5") const {
    return {.scenario = scenario_,
            .sweeps = {{"raid.wave.count", {"3", "12"}}, {"duration", {"12", "24"}}},
            .runs = 5,
            .out = scratch_.path(out),
            .engine = on("simd")};
  }

  /// The same study as a command's arguments.
  [[nodiscard]] std::vector<std::string> command(const std::string& out,
                                                 const std::vector<std::string>& more = {},
                                                 int runs = 5) const {
    std::vector<std::string> words = {"study",   scenario_,         "--sweep", "raid.wave.count=3,12",
                                      "--sweep", "duration=12,24",  "--runs",  std::to_string(runs),
                                      "--out",   scratch_.path(out)};
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }

  [[nodiscard]] std::string csv_of(const std::string& name) const {
    std::ostringstream csv;
    record::write_csv(record::StudyFile(scratch_.path(name)), csv);
    return csv.str();
  }

  [[nodiscard]] std::string expected_csv(std::uint32_t runs = 5) const {
    study::StudyRequest whole = request("expected.h5");
    whole.runs = runs;
    study::run_study(whole);
    std::string csv = csv_of("expected.h5");
    std::filesystem::remove(whole.out);
    return csv;
  }

  Scratch scratch_;
  std::string scenario_ = scratch_.write("s.toml", short_raid);
};

}  // namespace volley::test
