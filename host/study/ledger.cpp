#include "host/study/ledger.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "host/study/replacement.hpp"
#include "host/study/same_study.hpp"

namespace volley::study {
namespace {

record::store::File open_work(const std::string& path) {
  return record::store::File::open(path, record::store::Accept::any);
}

/// Why the file's rows are not this plan's, or nothing if they are.
std::string work_difference(const record::StudyReader& earlier, const Plan& plan,
                            const std::string& scenario) {
  const record::StudyInfo& was = earlier.header().info;
  const record::StudyInfo& now = plan.info();
  std::string difference =
      study_difference(earlier.header(), "the file", plan.header(), "this study of " + scenario);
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
    : request_(request), plan_(plan), output_(request.out) {
  std::string earlier = record::store::latest_work(request.out);
  bool resuming = request.resume && !is_replacement_begun(request.out)
                      ? std::filesystem::is_regular_file(earlier)
                      : is_own_unfinished_work(earlier, plan, request, hooks);
  // Another study may have been started over this one's work, and stopped in its turn.
  if (!resuming && earlier != request.out && is_own_unfinished_work(request.out, plan, request, hooks)) {
    earlier = request.out;
    resuming = true;
  }
  std::vector<bool> inherited;
  if (resuming) {
    inherited = take_over(earlier);
  } else {
    writer_.emplace(output_, plan.header(), record::StudyWriter::Use::working);
  }
  writer_->start_streaming();
  output_.expose();
  saved_ = writer_->row_count();
  dealer_.emplace(plan, request.batch, std::move(inherited));
  if (saved_ > 0) output_.keep();
  if ((resuming || request.resume) && hooks.note) {
    hooks.note(
        resuming
            ? fmt::format("resuming {}: {} of {} runs are saved", earlier, saved(), plan.info().share_count())
            : fmt::format("{} holds none of the study's runs yet, so it starts from the beginning",
                          request.out));
  }
}

std::vector<bool> Ledger::take_over(const std::string& path) {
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
  std::vector<bool> inherited(plan_.info().run_count());
  earlier.each_block(earlier.readable_rows(), [&](const std::vector<record::StudyRow>& rows) {
    earlier.mark_runs(rows, inherited);
    writer_->append(rows);
  });
  return inherited;
}

void Ledger::save(const std::vector<record::StudyRow>& rows) {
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

std::vector<std::uint64_t> Ledger::exchange(const std::vector<record::StudyRow>& rows, const Staffing& staff,
                                            int processes) {
  const std::lock_guard lock(mutex_);
  if (!rows.empty()) save(rows);
  return dealer_->deal(staff, processes);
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
