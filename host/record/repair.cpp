#include "host/record/repair.hpp"

#include <optional>

#include "host/record/run_layout.hpp"
#include "host/record/store/output.hpp"
#include "host/record/study_layout.hpp"
#include "volley/error.hpp"

namespace volley::record {
namespace {

/// The number of frames before the first that needs a row which cannot be read.
std::uint64_t sound_frames(const RunTableReaders& tables, std::uint64_t saved) {
  std::uint64_t frames = tables[frame_table].readable_rows(saved);
  if (frames == 0) return 0;
  auto readable = tables.read<FrameRow>(frames - 1, 1).front().ends;
  for (std::size_t table = 0; table < readable.size(); ++table) {
    readable[table] = tables[table].readable_rows(readable[table]);
  }
  const auto sound = [&](std::uint64_t frame) {
    const auto ends = tables.read<FrameRow>(frame, 1).front().ends;
    return std::equal(ends.begin(), ends.end(), readable.begin(), std::less_equal<>());
  };
  for (std::uint64_t low = 0; low < frames;) {
    const std::uint64_t middle = low + (frames - low) / 2;
    if (sound(middle)) {
      low = middle + 1;
    } else {
      frames = middle;
    }
  }
  return frames;
}

void repair_run(const store::File& source, store::Output& output, Repaired& result) {
  const RecordingInfo info = read_run_header(source);
  const RunTableReaders from(source);
  const std::uint64_t saved = source.whole("saved_frames");
  const std::uint64_t frames = sound_frames(from, saved);
  result.whole = source.finished() && frames == saved;
  if (frames == 0) source.damaged("not even its first frame can be read");
  const FrameRow last = from.read<FrameRow>(frames - 1, 1).front();
  if (last.tick < info.start.tick) source.damaged("/frames/tick holds a value that cannot be right");
  result.kept = last.tick - info.start.tick;
  // Until a file is finished, its attribute holds the hash of the state before the first tick.
  if (result.kept == 0 && !result.whole && source.finished()) source.damaged("none of its ticks can be read");
  const std::uint64_t hash = result.whole || result.kept == 0
                                 ? info.summary.state_hash
                                 : from.read<TickRow>(result.kept - 1, 1).front().state_hash;

  store::File file = store::File::create(output.stage(), output.path(), FileKind::run);
  RunTableWriters to(file, from);
  write_run_header(file, info);
  for (std::size_t table = 0; table < last.ends.size(); ++table)
    to[table].copy(from[table], last.ends[table]);
  to[frame_table].copy(from[frame_table], frames);
  to.finish(result.whole ? info.ending : Ending::repaired, last.tick, hash);
}

void repair_study(store::File source, store::Output& output, Repaired& result) {
  const StudyReader from(std::move(source));
  result.kept = from.readable_rows();
  copy_in_run_order(from, result.kept, output);
  result.whole = from.finished() && result.kept == from.row_count();
}

}  // namespace

Repaired repair(const std::string& path, const std::string& out) {
  Repaired result{.source = store::latest_work(path)};
  files::require_distinct({path, result.source}, {out}, files::Partial::kept);
  if (store::is_being_written(result.source)) {
    throw InputError(result.source + ": another volley is still writing this file");
  }
  store::File source = store::File::open(result.source, store::Accept::any);
  result.kind = source.kind();
  store::Output output(out);
  if (result.kind == FileKind::run) {
    repair_run(source, output, result);
  } else {
    repair_study(std::move(source), output, result);
  }
  output.publish();
  return result;
}

}  // namespace volley::record
