#include "host/record/run_writer.hpp"

#include <utility>

namespace volley::record {

std::size_t RunRows::bytes() const {
  std::size_t total = 0;
  for (const Rows& rows : tables_) total += rows.used;
  return total;
}

void RunRows::clear() {
  for (Rows& rows : tables_) rows.used = 0;
}

RunWriter::RunWriter(const std::string& path, const RecordingInfo& info, bool paced, RunRows& first)
    : output_(path), file_(store::File::create(output_.stage(), path, FileKind::run)), tables_(file_, paced) {
  write_run_header(file_, info);
  append(first);
  tables_.save();
  file_.start_streaming();
  output_.expose();
  thread_ = std::thread([this] { serve(); });
}

void RunWriter::append(RunRows& rows) {
  for (std::size_t table = 0; table < run_table_count; ++table) tables_[table].append_bytes(rows.of(table));
  rows.clear();
}

void RunWriter::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return busy_ || stopping_; });
    if (!busy_) return;
    lock.unlock();
    std::exception_ptr failure;
    try {
      append(rows_);
      if (save_) tables_.save();
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    failure_ = failure;
    busy_ = false;
    changed_.notify_all();
  }
}

bool RunWriter::busy() {
  const std::lock_guard lock(mutex_);
  return busy_;
}

void RunWriter::send(RunRows& rows, bool save) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return !busy_; });
  if (failure_) std::rethrow_exception(failure_);
  std::swap(rows, rows_);
  save_ = save;
  busy_ = true;
  changed_.notify_all();
}

void RunWriter::stop() {
  if (!thread_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void RunWriter::finish(RunRows& rows, Ending ending, std::uint32_t ticks, std::uint64_t state_hash) {
  stop();
  if (failure_) std::rethrow_exception(failure_);
  append(rows);
  tables_.finish(ending, ticks, state_hash);
  output_.publish();
}

}  // namespace volley::record
