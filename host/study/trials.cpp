#include "host/study/trials.hpp"

#include "host/study/dealer.hpp"
#include "host/study/workers.hpp"

namespace volley::study {

std::vector<record::StudyRow> fight_trials(const Plan& plan, const EngineOptions& engine,
                                           const std::function<void(std::uint64_t done)>& waiting) {
  std::vector<record::StudyRow> rows(plan.info().run_count());
  const Staffing staff = staffing(engine, rows.size(), 1, {}, plan.mean_workload());
  Dealer dealer(plan, 0, {});
  std::atomic<std::uint64_t> done = 0;
  std::mutex mutex;
  Workers workers(plan, staff, [&](const std::vector<record::StudyRow>& fought) {
    const std::lock_guard lock(mutex);
    for (const record::StudyRow& row : fought) rows[row.run] = row;
    done += fought.size();
    return dealer.deal(staff);
  });
  do {
    waiting(done);
  } while (!workers.wait(std::chrono::milliseconds(20)));
  return rows;
}

}  // namespace volley::study
