// Studies that are shared between processes.
#include "host/study/cores.hpp"
#include "host/study/dealer.hpp"
#include "host/study/gpu_work.hpp"
#include "host/study/workers.hpp"
#include "tests/study/studied.hpp"

namespace volley::test {
namespace {

TEST(Cores, RanksShareTheCoresThatTheyAreAllowed) {
  // Of 8 cores, two ranks have the first four between them, and a third has the last two to itself.
  const std::vector<int> users{2, 2, 2, 2, 0, 0, 1, 1};
  EXPECT_EQ(study::share_of_cores({1, 1, 1, 1, 0, 0, 0, 0}, users), 2U);
  EXPECT_EQ(study::share_of_cores({0, 0, 0, 0, 0, 0, 1, 1}, users), 2U);
  EXPECT_EQ(study::share_of_cores(std::vector(6, 1), std::vector(6, 3)), 2U);
  EXPECT_EQ(study::share_of_cores({1}, {4}), 1U);
}

TEST(Staffing, ADeviceHasOneWorkerWithEveryCore) {
  for (const char* backend : {"cuda", "CUDA", "cuda:1", "Thrust-Host"}) {
    const study::Staffing staff = study::staffing({.backend = backend}, 1000, 1, {.cores = 8});
    EXPECT_EQ(staff.workers, 1U) << backend;
    EXPECT_EQ(staff.engine.threads, 8) << backend;
  }
  const study::Staffing light = study::staffing({}, 1000, 1, {.cores = 8}, {1800, 5000, 4000});
  EXPECT_EQ(light.workers, 8U);
  EXPECT_EQ(light.engine.backend, "simd");
}

TEST(Staffing, AutoTakesAGpuOnlyInPlaceOfOneOrTwoWorkers) {
  const auto chosen = [](double in_flight, std::uint64_t runs, std::uint32_t threads) {
    const std::uint64_t workers = std::min<std::uint64_t>(runs, threads);
    return kernels::choose_backend("auto", study::work_for_a_gpu({1800, in_flight * 1800, 0}, runs, workers),
                                   threads, 0, 1);
  };
  EXPECT_EQ(chosen(1000, 10'000, 2), "cuda:0");
  EXPECT_EQ(chosen(1000, 10'000, 8), "simd");
  EXPECT_EQ(chosen(1000, 10, 2), "simd");
  EXPECT_EQ(chosen(1e6, 2, 8), "cuda:0");
}

TEST_F(Study, DevicesAreDealtAFewEqualBatches) {
  const auto batches = [&](std::uint32_t runs, int devices) {
    const study::StudyRequest wanted{.scenario = scenario_, .runs = runs};
    const scenario::ScenarioFile file(wanted.scenario);
    const study::Plan plan(wanted, file);
    study::Dealer dealer(plan, 0, {});
    std::vector<std::size_t> sizes;
    while (const std::size_t size = dealer.deal({.engine = {.backend = "cuda:0"}}, devices).size())
      sizes.push_back(size);
    return sizes;
  };
  using Sizes = std::vector<std::size_t>;
  EXPECT_EQ(batches(1000, 4), Sizes(4, 250));
  EXPECT_EQ(batches(10'000, 2), Sizes(4, 2500));
  EXPECT_EQ(batches(4097, 1), (Sizes{2049, 2048}));
  EXPECT_EQ(batches(3, 8), Sizes(3, 1));
}

TEST_F(Study, ALauncherThatCannotJoinItsProcessesIsRefused) {
  const auto launched = [&](const std::string& variables, const std::vector<std::string>& more = {}) {
    // Open MPI keeps memory until exit, and needs no daemon or network for a process that is alone.
    std::vector<std::string> words{
        "sh", "-c",
        variables +
            " ASAN_OPTIONS=detect_leaks=0 OMPI_MCA_ess_singleton_isolated=1 OMPI_MCA_pml=ob1 "
            "OMPI_MCA_btl=self exec \"$0\" \"$@\"",
        VOLLEY_PROGRAM};
    for (const std::string& word : command("s.h5", more, 1)) words.push_back(word);
    return run_program(words);
  };
  EXPECT_TRUE(fails_with(launched("PMI_SIZE=2 PMI_RANK=1"), 2, "split the study with --shard"));
  const std::string srun = "SLURM_STEP_NUM_TASKS=2 SLURM_TASK_PID=$$";
  EXPECT_TRUE(fails_with(launched(srun), 2, "srun started 2 tasks without MPI"));
  EXPECT_EQ(scratch_.names(), std::vector<std::string>{"s.toml"});
  EXPECT_EQ(launched(srun, {"--shard", "1/2"}).status, 0);
  EXPECT_EQ(launched("SLURM_STEP_NUM_TASKS=2 SLURM_TASK_PID=1").status, 0);
}

TEST_F(Study, TheJobArrayExampleMergesOnceAFailedTaskIsRunAgain) {
  const std::string logged =
      scratch_.write("logged", "#!/bin/sh\necho \"$@\" >>log\nexec " VOLLEY_PROGRAM " \"$@\"\n");
  std::filesystem::permissions(logged, std::filesystem::perms::owner_all);
  const std::string quick = scratch_.write(
      "quick.toml", "include = '" + source_path("scenarios/studies/saturation.toml") + "'\nduration = 0.1\n");
  const auto task = [&](int number, const std::string& program) {
    return run_program({"env", "--chdir", scratch_.path(""), "VOLLEY=" + program, "RUNS=1",
                        "SCENARIO=" + quick, "SLURM_ARRAY_TASK_ID=" + std::to_string(number),
                        "SLURM_CPUS_PER_TASK=3", source_path("scenarios/studies/slurm_array.sh")});
  };
  for (int number = 1; number <= 8; ++number)
    EXPECT_EQ(task(number, number == 3 ? "false" : logged).status, number == 3 ? 1 : 0);
  const std::vector<record::StudyRow> rows = record::StudyFile(scratch_.path("shard-8.h5")).rows(0, 100);
  ASSERT_EQ(rows.size(), 3U);
  EXPECT_EQ(rows.back().run, 23U);
  EXPECT_FALSE(std::filesystem::exists(scratch_.path("saturation.h5")));

  ASSERT_EQ(task(3, logged).status, 0);
  EXPECT_EQ(record::StudyFile(scratch_.path("saturation.h5")).row_count(), 28U);
  EXPECT_NE(scratch_.read("log").find("--threads 3"), std::string::npos);
}

}  // namespace
}  // namespace volley::test
