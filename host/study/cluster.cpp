#include "host/study/cluster.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>

namespace volley::study {
namespace {

long number_in(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? std::strtol(value, nullptr, 10) : 0;
}

/// How many processes an MPI launcher says that it started, or 0.
long launched_processes() {
  for (const char* variable : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}) {
    if (number_in(variable) > 1) return number_in(variable);
  }
  return std::getenv("PMIX_RANK") != nullptr ? number_in("SLURM_STEP_NUM_TASKS") : 0;
}

}  // namespace

std::unique_ptr<Cluster> join_cluster(const Shard& shard) {
  constexpr const char* remedy = "split the study with --shard and join it with merge";
  const long launched = launched_processes();
  if (launched <= 1) {
    // A shell that srun started passes these variables on, so only the task itself is judged by them.
    const long tasks = number_in("SLURM_TASK_PID") == ::getpid() ? number_in("SLURM_STEP_NUM_TASKS") : 0;
    if (tasks <= 1 || shard.count > 1) return nullptr;
    throw InputError(fmt::format(
        "srun started {} tasks without MPI, so each would fight the whole study. Use srun --mpi=pmix or "
        "mpirun, or {}",
        tasks, remedy));
  }
#ifdef VOLLEY_HAS_MPI
  std::unique_ptr<Cluster> cluster = join_mpi();
  if (cluster->processes() == launched) return cluster;
  throw InputError(fmt::format(
      "the launcher started {} processes, but MPI joined {}, so the launcher is not of the MPI that volley "
      "was built with ({}). Use that one's mpirun, or {}",
      launched, cluster->processes(), mpi_name(), remedy));
#else
  throw InputError(fmt::format("this volley was built without MPI; {}", remedy));
#endif
}

}  // namespace volley::study
