#include "host/study/study.hpp"

#include "host/study/cluster.hpp"
#include "host/study/ledger.hpp"
#include "host/study/replacement.hpp"
#include "volley/battle.hpp"

namespace volley::study {
namespace {

constexpr std::chrono::milliseconds progress_gap(20);
/// A follower is idle from the end of a batch until the leader next looks for messages.
constexpr std::chrono::microseconds serving_gap(500);

void lead(const StudyRequest& request, const StudyHooks& hooks, Cluster* cluster) {
  const scenario::ScenarioFile file(request.scenario);
  const Plan plan(request, file, hooks);
  // A back end that cannot be had is refused before any file is touched.
  const Allotment own = cluster != nullptr ? cluster->allotment() : Allotment{};
  const std::string backend = kernels::choose_backend(request.engine.backend, {}, 1, own.turn);
  static_cast<void>(Battle(plan.scenario(0), {.backend = backend, .threads = 1}));
  if (hooks.starting) hooks.starting(plan.info());
  Ledger ledger(request, plan, hooks);
  const std::uint64_t total = plan.info().share_count();
  const auto report = [&] {
    if (hooks.progress) hooks.progress(ledger.saved(), total);
  };
  report();

  const int processes = cluster != nullptr ? cluster->processes() : 1;
  const Staffing staff =
      staffing(request.engine, total - ledger.saved(), processes, own, plan.mean_workload());
  const Exchange exchange = [&](const std::vector<record::StudyRow>& rows) {
    return ledger.exchange(rows, staff, processes);
  };
  Workers workers(plan, staff, exchange);
  const std::uint64_t fingerprint = plan.fingerprint();
  for (; cluster != nullptr && !cluster->serve(plan.info(), fingerprint, exchange); report()) {
    if (workers.wait(serving_gap)) std::this_thread::sleep_for(serving_gap);
  }
  while (!workers.wait(progress_gap)) report();
  if (ledger.saved() != total) throw std::runtime_error("some runs were dealt out and never came back");

  const record::StudyFile result = ledger.finish();
  if (hooks.finished) hooks.finished(result);
}

void follow(const StudyRequest& request, Cluster& cluster) {
  const scenario::ScenarioFile file(request.scenario);
  const Plan plan(request, file);
  const std::uint64_t fingerprint = plan.fingerprint();
  Workers workers(plan,
                  staffing(request.engine, plan.info().share_count(), cluster.processes(),
                           cluster.allotment(), plan.mean_workload()),
                  [&](const std::vector<record::StudyRow>& rows) { return cluster.ask(fingerprint, rows); });
  while (!workers.wait(std::chrono::hours(1))) {
  }
}

}  // namespace

void run_study(const StudyRequest& request, const StudyHooks& hooks, Cluster* cluster) {
  if (cluster == nullptr || cluster->leads()) {
    const Replacement replacement(request);
    try {
      lead(request, hooks, cluster);
    } catch (const InputError&) {
      replacement.refused();
      throw;
    } catch (const Stopped&) {
      replacement.stopped();
      throw;
    }
    return;
  }
  try {
    follow(request, *cluster);
  } catch (const std::exception& error) {
    cluster->fail(error.what());
  }
}

}  // namespace volley::study
