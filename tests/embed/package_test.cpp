// Each way of getting Volley fights a battle outside the checkout. Nothing is installed into the system.
#include <filesystem>
#include <thread>

#include "tests/embed/examples.hpp"

namespace volley::test {
namespace {

/// Builds a project in the folder `build`, with none of the caller's own settings.
void build_project(const std::string& source, const std::string& build, std::vector<std::string> options) {
  options.insert(options.begin(),
                 {VOLLEY_CMAKE, "-S", source, "-B", build, "-G", VOLLEY_GENERATOR, "-DCMAKE_BUILD_TYPE="});
  output_of(options);
  const unsigned jobs = std::max(1U, std::thread::hardware_concurrency());
  output_of({VOLLEY_CMAKE, "--build", build, "--parallel", std::to_string(jobs)});
}

void build_game(const Scratch& scratch, const std::vector<std::string>& options) {
  std::filesystem::copy(VOLLEY_SOURCE_DIR "/tests/embed/game", scratch.path("game"));
  std::filesystem::copy(VOLLEY_SOURCE_DIR "/examples", scratch.path("game/examples"));
  build_project(scratch.path("game"), scratch.path("build"), options);
}

void expect_examples_agree(const std::string& folder) {
  for (const char* name : {"rollback", "plugin", "fuzzy_path"}) {
    EXPECT_EQ(output_for_raid({folder + "/example_" + name}), output_of_example(name));
  }
}

TEST(Package, AMovedInstallGivesTheProgramAndTheTarget) {
  const Scratch scratch;
  output_of({VOLLEY_CMAKE, "--install", VOLLEY_BINARY_DIR, "--prefix", scratch.path("first")});
  const std::string prefix = scratch.path("moved here");
  std::filesystem::rename(scratch.path("first"), prefix);

  EXPECT_TRUE(holds(output_for_raid({prefix + "/bin/volley", "run", "--json"}), raid_hash()));
  build_project(prefix + "/share/volley/examples", scratch.path("build"), {"-DCMAKE_PREFIX_PATH=" + prefix});
  expect_examples_agree(scratch.path("build"));
}

TEST(Package, TheDebServesAGameWrittenInC) {
  if (!std::filesystem::exists("/usr/bin/dpkg-shlibdeps")) GTEST_SKIP() << "dpkg-dev is not installed";
  const Scratch scratch;
  const std::string settings = VOLLEY_BINARY_DIR "/CPackConfig.cmake";
  output_of({VOLLEY_CPACK, "--config", settings, "-B", scratch.path("."), "-D",
             "CPACK_DEBIAN_FILE_NAME=volley.deb"});
  const std::string depends = output_of({"dpkg-deb", "--field", scratch.path("volley.deb"), "Depends"});
  EXPECT_TRUE(holds(depends, "libhdf5"));
  EXPECT_TRUE(holds(depends, "libhwy"));
  EXPECT_FALSE(holds(depends, "-dev")) << depends;
  output_of({"dpkg-deb", "--extract", scratch.path("volley.deb"), scratch.path("root")});

  const std::string prefix = scratch.path("root/usr");
  for (const char* name :
       {"asio", "cli11", "common-licenses-Apache-2.0", "cpp-httplib", "d3-scale", "eigen", "fmt", "highway",
        "nlohmann-json", "random123", "three", "thrust", "tomlplusplus", "utfcpp"}) {
    EXPECT_TRUE(holds(scratch.read(std::string("root/usr/share/doc/volley/notices/") + name), "opyright"))
        << name;
  }
  EXPECT_FALSE(std::filesystem::exists(prefix + "/share/doc/volley/notices/eslint"));
  EXPECT_TRUE(holds(output_for_raid({prefix + "/bin/volley", "run", "--json"}), raid_hash()));
  build_game(scratch, {"-DCMAKE_PREFIX_PATH=" + prefix});
  EXPECT_EQ(output_for_raid({scratch.path("build/game")}), output_of_example("plugin"));
}

/// The repository holds only the library's folders, so the build can need nothing from the others.
TEST(Package, FetchContentBuildsTheLibraryAlone) {
  const Scratch scratch;
  const std::string repository = scratch.path("volley");
  std::filesystem::create_directory(repository);
  for (const std::string part : {"CMakeLists.txt", "cmake", "host", "kernels", "scenarios"}) {
    std::filesystem::copy(VOLLEY_SOURCE_DIR "/" + part, scratch.path("volley/" + part),
                          std::filesystem::copy_options::recursive);
  }
  // A git hook that runs the tests sets these to the checkout's own.
  for (const char* name : {"GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"}) ::unsetenv(name);
  const std::string settings = scratch.write("gitconfig", "[user]\nname = Test\nemail = test@invalid\n");
  ::setenv("GIT_CONFIG_GLOBAL", settings.c_str(), 1);
  output_of({"git", "-C", repository, "init", "--initial-branch=main"});
  output_of({"git", "-C", repository, "add", "."});
  output_of({"git", "-C", repository, "commit", "--message=Volley"});

  build_game(scratch, {"-DVOLLEY_URL=file://" + repository, "-DVOLLEY_CUDA=OFF", "-DCMAKE_UNITY_BUILD=ON",
                       "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0", "-DCMAKE_DISABLE_FIND_PACKAGE_HDF5=ON",
                       "-DCMAKE_CXX_VISIBILITY_PRESET=hidden",
                       "-DCMAKE_CXX_FLAGS=-O0 -ffast-math -fvisibility=hidden -DHWY_COMPILE_ONLY_STATIC"});
  EXPECT_EQ(output_for_raid({scratch.path("build/game")}), output_of_example("plugin"));
  EXPECT_EQ(output_for_raid({scratch.path("build/examples/example_rollback")}),
            output_of_example("rollback"));
  EXPECT_FALSE(std::filesystem::exists(scratch.path("build/compile_commands.json")));
}

TEST(Package, TheLibraryExportsNothingButItsApi) {
  std::istringstream symbols(
      output_of({"nm", "--dynamic", "--defined-only", "--demangle", "--just-symbols", VOLLEY_LIBRARY}));
  int count = 0;
  for (std::string symbol; std::getline(symbols, symbol); ++count) {
    EXPECT_TRUE(symbol.starts_with("volley") || symbol.ends_with("volley::InputError")) << symbol;
    EXPECT_FALSE(symbol.starts_with("volley::kernels")) << symbol;
  }
  EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace volley::test
