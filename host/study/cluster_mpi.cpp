// A follower sends its plan's fingerprint with the rows of each batch, and gets the runs of the next.
// Its last message says why it is leaving, and is empty if all went well.
#include <fmt/core.h>
#include <mpi.h>

#include <array>
#include <cstring>
#include <mutex>
#include <thread>

#include "host/study/cluster.hpp"
#include "host/study/cores.hpp"

namespace volley::study {
namespace {

constexpr int leader_rank = 0;
enum MessageTag : int { rows_tag, runs_tag, leaving_tag };

template <class T>
std::vector<T> receive_probed(const MPI_Status& status) {
  int bytes = 0;
  MPI_Get_count(&status, MPI_BYTE, &bytes);
  std::vector<T> values(static_cast<std::size_t>(bytes) / sizeof(T));
  MPI_Recv(values.data(), bytes, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, MPI_COMM_WORLD,
           MPI_STATUS_IGNORE);
  return values;
}

template <class Values>
void send_values(const Values& values, int rank, MessageTag tag) {
  MPI_Send(values.data(), static_cast<int>(values.size() * sizeof values[0]), MPI_BYTE, rank, tag,
           MPI_COMM_WORLD);
}

/// The start of a follower's message. Its rows follow, and then their details.
struct Heading {
  std::uint64_t fingerprint = 0;
  std::uint64_t rows = 0;
};

template <class T>
void put_values(std::vector<std::byte>& message, std::span<const T> values) {
  const auto bytes = std::as_bytes(values);
  message.insert(message.end(), bytes.begin(), bytes.end());
}

/// Takes up to `most` values off the front.
template <class T>
std::vector<T> take_values(std::span<const char>& message, std::size_t most) {
  std::vector<T> values(std::min(most, message.size() / sizeof(T)));
  if (!values.empty())
    std::memcpy(static_cast<void*>(values.data()), message.data(), values.size() * sizeof(T));
  message = message.subspan(values.size() * sizeof(T));
  return values;
}

bool has_message(MPI_Status& status) {
  int arrived = 0;
  MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &arrived, &status);
  return arrived != 0;
}

/// MPI's own waits spin, and would take a core from the battles.
MPI_Status await_message() {
  MPI_Status status;
  while (!has_message(status)) std::this_thread::sleep_for(std::chrono::microseconds(200));
  return status;
}

class MpiCluster final : public Cluster {
 public:
  MpiCluster() {
    int level = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &level);
    if (level < MPI_THREAD_SERIALIZED) throw std::runtime_error("this MPI library does not support threads");
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &processes_);
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    const std::vector<int> allowed = allowed_cores();
    std::vector<int> users(allowed.size());
    MPI_Allreduce(allowed.data(), users.data(), static_cast<int>(users.size()), MPI_INT, MPI_SUM, machine);
    int turn = 0;
    MPI_Comm_rank(machine, &turn);
    allotment_ = {share_of_cores(allowed, users), static_cast<std::uint32_t>(turn)};
    MPI_Comm_free(&machine);
    followers_ = processes_ - 1;
  }
  MpiCluster(const MpiCluster&) = delete;
  MpiCluster& operator=(const MpiCluster&) = delete;

  ~MpiCluster() override {
    if (rank_ == leader_rank) {
      dismiss_followers();
    } else {
      send_values(failure_, leader_rank, leaving_tag);
    }
    MPI_Finalize();
  }

  [[nodiscard]] bool leads() const override { return rank_ == leader_rank; }
  [[nodiscard]] int processes() const override { return processes_; }
  [[nodiscard]] Allotment allotment() const override { return allotment_; }

  bool serve(const record::StudyInfo& info, std::uint64_t fingerprint, const Exchange& exchange) override {
    // At most one message for each follower, so that the caller is never kept from its other duties.
    MPI_Status status;
    for (int served = 0; served < processes_ && has_message(status); ++served) {
      const std::vector<char> message = receive_probed<char>(status);
      if (status.MPI_TAG == rows_tag) {
        answer(status.MPI_SOURCE, message, info, fingerprint, exchange);
        continue;
      }
      --followers_;
      if (message.empty()) continue;
      throw std::runtime_error(fmt::format("MPI rank {}: {}", status.MPI_SOURCE,
                                           std::string_view(message.data(), message.size())));
    }
    return followers_ == 0;
  }

  std::vector<std::uint64_t> ask(std::uint64_t fingerprint,
                                 const std::vector<record::StudyRow>& rows) override {
    const record::StoredRows block = record::stored(rows);
    const Heading heading{fingerprint, rows.size()};
    std::vector<std::byte> message;
    put_values<Heading>(message, {&heading, 1});
    put_values<record::StoredRow>(message, block.rows);
    put_values<record::Detail>(message, block.details);
    const std::lock_guard lock(mutex_);
    send_values(message, leader_rank, rows_tag);
    return receive_probed<std::uint64_t>(await_message());
  }

  void fail(std::string cause) override { failure_ = std::move(cause); }

 private:
  /// A follower waits for an answer, so it gets one even when the leader fails.
  static void answer(int rank, std::span<const char> message, const record::StudyInfo& info,
                     std::uint64_t fingerprint, const Exchange& exchange) {
    std::vector<std::uint64_t> runs;
    try {
      const std::vector<Heading> heading = take_values<Heading>(message, 1);
      if (heading.empty() || heading[0].fingerprint != fingerprint) {
        throw InputError(
            fmt::format("MPI rank {} has a different scenario, arguments or release from rank 0", rank));
      }
      record::StoredRows block{take_values<record::StoredRow>(message, heading[0].rows)};
      block.details = take_values<record::Detail>(message, SIZE_MAX);
      runs = exchange(record::unstored(info, block));
    } catch (...) {
      send_values(runs, rank, runs_tag);
      throw;
    }
    send_values(runs, rank, runs_tag);
  }

  void dismiss_followers() {
    while (followers_ > 0) {
      const MPI_Status status = await_message();
      receive_probed<char>(status);
      if (status.MPI_TAG == leaving_tag) {
        --followers_;
      } else {
        send_values(std::vector<std::uint64_t>(), status.MPI_SOURCE, runs_tag);
      }
    }
  }

  int rank_ = 0;
  int processes_ = 1;
  Allotment allotment_;
  int followers_ = 0;  ///< Those that have not left.
  std::string failure_;
  std::mutex mutex_;
};

}  // namespace

std::unique_ptr<Cluster> join_mpi() { return std::make_unique<MpiCluster>(); }

std::string mpi_name() {
  std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> version{};
  int length = 0;
  MPI_Get_library_version(version.data(), &length);
  const std::string text = version.data();
  return text.substr(0, text.find_first_of(",\n"));
}

}  // namespace volley::study
