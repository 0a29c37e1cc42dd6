#include <fmt/core.h>

#include <map>
#include <set>

#include "host/record/study_layout.hpp"
#include "host/study/same_study.hpp"
#include "host/study/study.hpp"
#include "volley/error.hpp"

namespace volley::study {
namespace {

/// Runs are gathered this many at a time, with one shard open at once, so that neither memory nor open
/// files grow with the study.
constexpr std::uint64_t merge_window = 16'384;

struct MergeSource {
  std::string path;
  std::uint32_t shard = 1;
  std::uint32_t shards = 1;
  std::uint64_t next_row = 0;

  [[nodiscard]] std::string label() const { return fmt::format("{} (shard {}/{})", path, shard, shards); }
};

struct MergedRow {
  record::StudyRow row;
  const MergeSource* source;
};

record::StudyReader open_shard(const std::string& path) {
  return record::StudyReader(record::store::File::open(path, record::store::Accept::finished));
}

MergeSource matching_source(const std::string& path, const record::StudyReader& first) {
  const record::StudyReader shard = open_shard(path);
  const std::string difference = study_difference(first.header(), first.path(), shard.header(), path);
  if (!difference.empty()) throw InputError(fmt::format("{}: cannot merge, because {}", path, difference));
  return {path, shard.header().info.shard, shard.header().info.shards};
}

void gather_before(std::uint64_t end, MergeSource& source, std::map<std::uint64_t, MergedRow>& window) {
  const record::StudyReader shard = open_shard(source.path);
  for (const record::StudyRow& row : shard.rows(source.next_row, merge_window / source.shards + 1)) {
    if (row.run >= end) break;
    if (row.run + merge_window < end) shard.damaged("its runs are out of order");
    const auto [entry, fresh] = window.try_emplace(row.run, MergedRow{row, &source});
    if (!fresh) {
      throw InputError(fmt::format("cannot merge overlapping shards: {} and {} both hold run {}",
                                   entry->second.source->label(), source.label(), row.run));
    }
    ++source.next_row;
  }
}

/// Such as " (no shard 2/4, 3/4)", where the sources agree on how many shards there are.
std::string absent_shards(const std::vector<MergeSource>& sources) {
  constexpr std::size_t most_listed = 200;
  const std::uint32_t shards = sources.front().shards;
  std::set<std::uint32_t> present;
  for (const MergeSource& source : sources) {
    if (source.shards != shards) return {};
    present.insert(source.shard);
  }
  std::string list;
  for (std::uint32_t shard = 1; shard <= shards; ++shard) {
    if (present.contains(shard)) continue;
    if (list.size() > most_listed) return fmt::format(" (no shard {}, ...)", list);
    list += fmt::format("{}{}/{}", list.empty() ? "" : ", ", shard, shards);
  }
  return list.empty() ? list : fmt::format(" (no shard {})", list);
}

}  // namespace

void merge(const std::vector<std::string>& paths, const std::string& out, const StudyHooks& hooks) {
  files::require_distinct(paths, {out});
  const record::StudyReader first = open_shard(paths.at(0));
  std::vector<MergeSource> sources;
  sources.reserve(paths.size());
  for (const std::string& path : paths) sources.push_back(matching_source(path, first));

  record::StudyHeader header = first.header();
  header.info.shard = header.info.shards = 1;
  const std::uint64_t total = header.info.run_count();
  if (hooks.starting) hooks.starting(header.info);
  record::store::Output output(out);
  record::StudyWriter writer(output, header, record::StudyWriter::Use::result);
  for (std::uint64_t start = 0; start < total; start += merge_window) {
    if (hooks.progress) hooks.progress(start, total);
    std::map<std::uint64_t, MergedRow> window;
    for (MergeSource& source : sources) gather_before(start + merge_window, source, window);
    std::vector<record::StudyRow> rows;
    rows.reserve(window.size());
    for (const auto& entry : window) rows.push_back(entry.second.row);
    writer.append(rows);
  }
  const std::uint64_t missing = total - writer.row_count();
  writer.finish();
  output.publish();
  if (missing > 0 && hooks.note) {
    hooks.note(
        fmt::format("warning: {} is incomplete: {} of {} runs are missing{}. Merge it with the rest, or "
                    "finish it with 'volley study --resume'",
                    out, missing, total, absent_shards(sources)));
  }
  if (hooks.finished) hooks.finished(record::StudyFile(output.target()));
}

}  // namespace volley::study
