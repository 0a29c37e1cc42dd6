// Each folder uses only those in the layers above it, as docs/architecture.md draws them.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <map>

#include "tests/support/battles.hpp"

namespace volley::test {
namespace {

TEST(Layers, AFolderIncludesOnlyItselfAndTheLayersAboveIt) {
  const std::map<std::string, int> layers{{"kernels/", 0},     {"host/scenario/", 1}, {"host/state/", 2},
                                          {"host/units/", 3},  {"host/shots/", 4},    {"host/defence/", 5},
                                          {"host/pilots/", 5}, {"host/director/", 5}, {"host/battle/", 6},
                                          {"host/capi/", 7},   {"host/python/", 7},   {"host/record/", 7},
                                          {"host/study/", 8},  {"analysis/", 9},      {"hil/", 10},
                                          {"host/bench/", 11}, {"host/cli/", 12}};
  int crossings = 0;
  for (const auto& [folder, layer] : layers) {
    for (auto entry = std::filesystem::recursive_directory_iterator(source_path(folder)); entry != end(entry);
         ++entry) {
      if (entry->path().filename() == "node_modules") entry.disable_recursion_pending();
      std::ifstream file(entry->path());
      for (std::string line; entry->is_regular_file() && std::getline(file, line);) {
        if (!line.starts_with("#include \"")) continue;
        for (const auto& [other, other_layer] : layers) {
          if (other == folder || !line.substr(10).starts_with(other)) continue;
          ++crossings;
          EXPECT_LT(other_layer, layer) << entry->path() << ": " << line;
        }
      }
    }
  }
  EXPECT_GT(crossings, 100);
}

}  // namespace
}  // namespace volley::test
