// The processes that mpirun or srun started together.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "host/study/workers.hpp"

namespace volley::study {

/// The leader deals out batches and writes the file. The others, its followers, only fight.
/// Destroying one waits for the rest, so a failure in any process ends them all in good order.
class Cluster {
 public:
  Cluster() = default;
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;
  virtual ~Cluster() = default;

  [[nodiscard]] virtual bool leads() const = 0;
  [[nodiscard]] virtual int processes() const = 0;
  [[nodiscard]] virtual Allotment allotment() const = 0;

  /// For the leader. Answers the followers that are waiting, and says whether all have left.
  /// Throws if one has failed, or has a plan with another fingerprint.
  virtual bool serve(const record::StudyInfo& info, std::uint64_t fingerprint, const Exchange& exchange) = 0;

  /// For a follower, from any thread: the leader's Exchange.
  virtual std::vector<std::uint64_t> ask(std::uint64_t fingerprint,
                                         const std::vector<record::StudyRow>& rows) = 0;
  /// For a follower: why it is leaving early, for the leader to report.
  virtual void fail(std::string cause) = 0;
};

/// Null, without touching MPI, unless a launcher started this process as one of several.
/// Throws InputError if they cannot be joined, since each would then lead. Call it once in a process.
std::unique_ptr<Cluster> join_cluster(const Shard& shard);

/// In a build with MPI.
std::unique_ptr<Cluster> join_mpi();
std::string mpi_name();

}  // namespace volley::study
