// The thread that compresses a recording and writes it.
#pragma once

#include <array>
#include <condition_variable>
#include <cstring>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "host/record/run_layout.hpp"
#include "host/record/store/output.hpp"

namespace volley::record {

/// Rows on their way to the file. Its memory is used again and again, so a steady tick allocates nothing.
class RunRows {
 public:
  template <class Row>
  void add(const Row& row) {
    Rows& rows = tables_[Row::table];
    if (rows.used + sizeof row > rows.bytes.size()) rows.bytes.resize(2 * rows.used + 16 * sizeof row);
    std::memcpy(&rows.bytes[rows.used], &row, sizeof row);
    rows.used += sizeof row;
  }
  [[nodiscard]] std::span<const std::byte> of(std::size_t table) const {
    return {tables_[table].bytes.data(), tables_[table].used};
  }
  [[nodiscard]] std::size_t bytes() const;
  void clear();

 private:
  struct Rows {
    std::vector<std::byte> bytes;
    std::size_t used = 0;
  };
  std::array<Rows, run_table_count> tables_;
};

class RunWriter {
 public:
  /// `first` holds the first frame, so that the file is worth repairing from the moment it can be seen.
  RunWriter(const std::string& path, const RecordingInfo& info, bool paced, RunRows& first);
  RunWriter(const RunWriter&) = delete;
  RunWriter& operator=(const RunWriter&) = delete;
  ~RunWriter() { stop(); }

  [[nodiscard]] bool busy();
  /// Takes the rows, once the last ones are written, and leaves `rows` empty. With `save`, they must end at
  /// a frame, and they will survive a kill. Throws what the thread met, if it has failed.
  void send(RunRows& rows, bool save);
  void finish(RunRows& rows, Ending ending, std::uint32_t ticks, std::uint64_t state_hash);

 private:
  void append(RunRows& rows);
  void serve();
  void stop();

  store::Output output_;
  store::File file_;
  RunTableWriters tables_;

  std::mutex mutex_;
  std::condition_variable changed_;
  RunRows rows_;  ///< The thread's alone while busy_.
  bool busy_ = false;
  bool save_ = false;
  bool stopping_ = false;
  std::exception_ptr failure_;
  std::thread thread_;
};

}  // namespace volley::record
