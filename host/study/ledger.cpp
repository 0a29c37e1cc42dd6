#include "host/study/ledger.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "host/study/same_study.hpp"

namespace volley::study {
namespace {

/// A batch ends at whichever of these it reaches first.
struct BatchLimit {
  std::uint64_t battles;
  std::uint64_t size;
};
/// Enough battles to fill the vector lanes, and few enough to stay in a core's cache.
constexpr BatchLimit processor_batch{64, 16'384};
constexpr BatchLimit device_batch{4096, 2'000'000};

record::store::File open_work(const std::string& path) {
  return record::store::File::open(path, record::store::Accept::any);
}

/// Why the file's rows are not this plan's, or nothing if they are.
std::string work_difference(const record::StudyReader& earlier, const Plan& plan,
                            const std::string& scenario) {
  const record::StudyInfo& was = earlier.header().info;
  const record::StudyInfo& now = plan.info();
  std::string difference = study_difference(earlier.header(), "the file", plan.header(), scenario);
  if (!difference.empty() || (was.shard == now.shard && was.shards == now.shards)) return difference;
  return fmt::format("--shard differs: the file is shard {}/{}, not {}/{}", was.shard, was.shards, now.shard,
                     now.shards);
}

/// Whether the file is this same study, stopped part way. Forgetting --resume must not cost those rows.
/// Work with another kind of hash is another release's, whose resolved scenarios cannot be compared with this
/// one's. It is taken to be the same study, so that it is refused and never replaced.
bool is_own_unfinished_work(const std::string& path, const Plan& plan, const StudyRequest& request,
                            const StudyHooks& hooks) {
  try {
    const record::StudyReader earlier(open_work(path));
    if (earlier.finished()) return false;
    if (earlier.header().info.hash_kind != record::current_hash_kind) return true;
    const std::string difference = work_difference(earlier, plan, request.scenario);
    if (!difference.empty() && hooks.note) {
      hooks.note(fmt::format("replacing {}, which is another, unfinished study: {}", path, difference));
    }
    return difference.empty();
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

Ledger::Ledger(const StudyRequest& request, const Plan& plan, const StudyHooks& hooks)
    : request_(request), plan_(plan), output_(request.out), next_run_(plan.info().shard - 1) {
  std::string earlier = record::store::latest_work(request.out);
  bool resuming = request.resume ? std::filesystem::is_regular_file(earlier)
                                 : is_own_unfinished_work(earlier, plan, request, hooks);
  // Another study may have been started over this one's work, and stopped in its turn.
  if (!resuming && earlier != request.out && is_own_unfinished_work(request.out, plan, request, hooks)) {
    earlier = request.out;
    resuming = true;
  }
  if (resuming) {
    take_over(earlier);
  } else {
    writer_.emplace(output_, plan.header(), record::StudyWriter::Use::working);
  }
  writer_->start_streaming();
  output_.expose();
  saved_ = writer_->row_count();
  undealt_ = plan.info().share_count() - saved_;
  if (saved_ > 0) output_.keep();
  if ((resuming || request.resume) && hooks.note) {
    hooks.note(resuming
                   ? fmt::format("resuming {}: {} of {} runs are saved", earlier, saved(), saved() + undealt_)
                   : fmt::format("{} does not exist yet, so the study starts from the beginning", earlier));
  }
}

void Ledger::take_over(const std::string& path) {
  const record::StudyReader earlier(open_work(path));
  if (const record::StudyInfo& was = earlier.header().info; was.hash_kind != record::current_hash_kind) {
    throw InputError(
        fmt::format("{}: cannot resume, because {}, and one file cannot hold two kinds. It is "
                    "unchanged.\nFinish it with the release "
                    "that wrote it ({}), or start afresh with another --out. 'volley repair' copies out the "
                    "runs that it holds.",
                    path, record::other_hash_kind_text(was.hash_kind), was.written_by));
  }
  const std::string difference = work_difference(earlier, plan_, request_.scenario);
  if (!difference.empty()) {
    const std::string remedy =
        is_own_unfinished_work(request_.out, plan_, request_, {})
            ? fmt::format("\nThis study's work is in {}. Move or delete {} to resume it.", request_.out, path)
            : "";
    throw InputError(fmt::format("{}: cannot resume, because {}{}", path, difference, remedy));
  }

  writer_.emplace(output_, plan_.header(), record::StudyWriter::Use::working);
  inherited_.resize(plan_.info().run_count());
  earlier.each_block(earlier.readable_rows(), [&](const std::vector<record::StoredRow>& rows) {
    earlier.mark_runs(rows, inherited_);
    writer_->append(rows);
  });
}

void Ledger::save(const std::vector<record::StoredRow>& rows) {
  // After a failed write, another could mark rows as saved that never were.
  if (failure_) std::rethrow_exception(failure_);
  try {
    writer_->append(rows);
    writer_->save();
  } catch (...) {
    failure_ = std::current_exception();
    throw;
  }
  saved_ = writer_->row_count();
  output_.keep();
}

std::vector<std::uint64_t> Ledger::deal(std::uint64_t workers) {
  BatchLimit limit = request_.engine.backend == "cuda" ? device_batch : processor_batch;
  // Batches shrink near the end, so that the workers finish together.
  limit.battles = std::min(limit.battles, (undealt_ + workers - 1) / workers);
  if (request_.batch > 0) limit = {request_.batch, UINT64_MAX};
  std::vector<std::uint64_t> runs;
  for (std::uint64_t size = 0; undealt_ > 0 && runs.size() < limit.battles;
       next_run_ += plan_.info().shards) {
    if (!inherited_.empty() && inherited_[next_run_]) continue;
    size += plan_.size(plan_.setting_of(next_run_));
    if (size > limit.size && !runs.empty()) break;
    runs.push_back(next_run_);
    --undealt_;
  }
  return runs;
}

std::vector<std::uint64_t> Ledger::exchange(const std::vector<record::StoredRow>& rows,
                                            std::uint64_t workers) {
  const std::lock_guard lock(mutex_);
  if (!rows.empty()) save(rows);
  return deal(workers);
}

record::StudyFile Ledger::finish() {
  writer_->close();
  {
    const record::StudyReader work(open_work(output_.exposed()));
    record::copy_in_run_order(work, work.row_count(), output_);
  }
  output_.publish();
  return record::StudyFile(output_.target());
}

}  // namespace volley::study
