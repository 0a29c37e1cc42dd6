#include "host/study/workers.hpp"

#include <algorithm>

#include "host/study/dealer.hpp"
#include "host/study/gpu_work.hpp"
#include "volley/battle.hpp"

namespace volley::study {
namespace {

std::vector<Run> battles_of(const Plan& plan, const std::vector<std::uint64_t>& runs) {
  std::vector<Run> battles;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const std::uint32_t setting = plan.setting_of(runs[i]);
    const bool as_before = i > 0 && plan.setting_of(runs[i - 1]) == setting;
    battles.push_back(
        {as_before ? battles.back().scenario : plan.scenario(setting), plan.info().seed_of(runs[i])});
  }
  return battles;
}

}  // namespace

Staffing staffing(const EngineOptions& wanted, std::uint64_t runs, int processes, const Allotment& own,
                  const kernels::Workload& each_run) {
  const std::uint64_t threads = wanted.threads > 0 ? wanted.threads : own.cores;
  const std::uint64_t share = share_of(runs, processes);
  const std::uint64_t without_gpu = std::clamp<std::uint64_t>(share, 1, threads);
  const std::string backend =
      kernels::choose_backend(wanted.backend, work_for_a_gpu(each_run, share, without_gpu),
                              static_cast<std::uint32_t>(threads), own.turn);
  const std::uint64_t workers = kernels::is_device_name(backend) ? 1 : without_gpu;
  return {static_cast<std::uint32_t>(workers),
          {.backend = backend, .threads = static_cast<int>(threads / workers), .events = false}};
}

Workers::Workers(const Plan& plan, const Staffing& staff, Exchange exchange)
    : plan_(plan), engine_(staff.engine), exchange_(std::move(exchange)) {
  try {
    while (threads_.size() < staff.workers) threads_.emplace_back([this] { work(); });
  } catch (...) {
    stop();
    throw;
  }
}

Workers::~Workers() { stop(); }

void Workers::stop() {
  stopping_ = true;
  for (std::thread& thread : threads_) thread.join();
}

void Workers::fight_batches() {
  std::vector<record::StudyRow> rows;
  for (std::vector<std::uint64_t> runs; !(runs = exchange_(rows)).empty();) {
    const std::vector<Run> battles = battles_of(plan_, runs);
    Batch batch(battles, engine_);
    while (!batch.done()) {
      if (stopping_.load(std::memory_order_relaxed)) return;
      batch.step();
    }
    rows.clear();
    for (std::size_t i = 0; i < runs.size(); ++i)
      rows.push_back(plan_.row(runs[i], battles[i].scenario, batch.summary(i)));
  }
}

void Workers::work() {
  std::exception_ptr failure;
  try {
    fight_batches();
  } catch (...) {
    failure = std::current_exception();
  }
  const std::lock_guard lock(mutex_);
  if (!failure_) failure_ = failure;
  ++ended_count_;
  ended_.notify_all();
}

bool Workers::wait(std::chrono::microseconds limit) {
  std::unique_lock lock(mutex_);
  const bool over = ended_.wait_for(lock, limit, [&] { return failure_ || ended_count_ == threads_.size(); });
  if (failure_) std::rethrow_exception(failure_);
  return over;
}

}  // namespace volley::study
