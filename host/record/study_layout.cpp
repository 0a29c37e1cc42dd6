#include "host/record/study_layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "host/record/counts.hpp"

namespace volley::record {
namespace {

constexpr std::uint64_t study_block_rows = 1024;

store::TableLayout study_row_layout(const StudyInfo& info) {
  using Row = StoredRow;
  store::Layout<Row> layout("runs");
  layout.add("run", &Row::run).add("setting", &Row::setting).add("seed", &Row::seed);
  layout.add("state_hash", &Row::state_hash).add("ticks", &Row::ticks);
  add_threat_columns(layout);
  layout.add("interceptors_fired", &Row::interceptors_fired);
  const Row row;
  for (std::size_t team = 0; team < info.teams.size(); ++team) {
    const auto add = [&](const char* name, const auto& member) {
      layout.add(fmt::format("{}_{}", name, team), row, member);
    };
    add("damage", row.damage.at(team));
    add("destroyed", row.destroyed.at(team));
    if (!info.by_team) continue;
    const TeamResult& result = row.teams.at(team);
    add("spent", result.spent);
    add("lost", result.lost);
    add("incoming_launched", result.incoming.launched);
    add("incoming_intercepted", result.incoming.intercepted);
    add("incoming_leaked", result.incoming.leaked);
    add("incoming_split", result.incoming.split);
    add("damage_done", result.damage_done);
    add("damage_taken", result.damage_taken);
  }
  if (info.by_team) layout.add("winner", &Row::winner).add("details_end", &Row::details_end);
  return layout;
}

store::TableLayout detail_layout() {
  store::Layout<Detail> layout("details");
  layout.add("kind", &Detail::kind).add("team", &Detail::team).add("name", &Detail::name);
  layout.add("count", &Detail::count).add("kills", &Detail::kills).add("damage", &Detail::damage);
  return layout;
}

bool is_sound(const Detail& detail, const StudyInfo& info) {
  const std::array<std::size_t, 4> names{info.weapons.size(), info.types.size(), info.units.size(),
                                         leak_reason_count};
  return detail.kind < names.size() && detail.name < names[detail.kind] && detail.team < info.teams.size();
}

}  // namespace

StudyReader::StudyReader(store::File file)
    : file_(std::move(file)),
      header_(read_study_header(file_)),
      table_(file_, study_row_layout(header_.info)),
      row_count_(file_.whole("saved_rows", 0, header_.info.run_count())),
      finished_(file_.finished()) {
  if (header_.info.by_team) details_.emplace(file_, detail_layout());
}

std::uint64_t StudyReader::details_before(std::uint64_t row) const {
  return row == 0 ? 0 : table_.read<StoredRow>(row - 1, 1).front().details_end;
}

std::uint64_t StudyReader::readable_rows() const {
  std::uint64_t rows = table_.readable_rows(row_count_);
  if (!details_) return rows;
  const std::uint64_t details = details_->readable_rows(details_before(rows));
  for (std::uint64_t sound = 0; sound < rows;) {
    const std::uint64_t middle = rows - (rows - sound) / 2;
    if (details_before(middle) <= details) {
      sound = middle;
    } else {
      rows = middle - 1;
    }
  }
  return rows;
}

void StudyReader::read_details(std::uint64_t first, StoredRows& block) const {
  std::uint64_t end = block.details_start = details_before(first);
  for (const StoredRow& row : block.rows) {
    if (row.details_end < end) damaged("/runs/details_end is out of order");
    end = row.details_end;
  }
  block.details = details_->read<Detail>(block.details_start, end - block.details_start);
  for (const Detail& detail : block.details) {
    if (!is_sound(detail, header_.info)) damaged("/details names something that the study does not have");
  }
}

std::vector<StudyRow> StudyReader::rows(std::uint64_t first, std::uint64_t count) const {
  if (first >= row_count_) return {};
  StoredRows block{table_.read<StoredRow>(first, std::min(count, row_count_ - first))};
  const StudyInfo& info = header_.info;
  for (std::size_t i = 0; i < block.rows.size(); ++i) {
    const StoredRow& row = block.rows[i];
    if (row.run >= info.run_count() || !info.holds(row.run) ||
        row.setting != row.run / info.runs_per_setting || row.seed != info.seed_of(row.run) ||
        (row.winner != no_winner && row.winner >= info.teams.size()) ||
        (finished_ && i > 0 && row.run <= block.rows[i - 1].run)) {
      damaged(fmt::format("row {} of /runs does not belong there", first + i));
    }
  }
  if (details_) read_details(first, block);
  return unstored(info, block);
}

void StudyReader::each_block(std::uint64_t count,
                             const std::function<void(const std::vector<StudyRow>&)>& visit) const {
  for (std::uint64_t first = 0; first < count; first += study_block_rows) {
    visit(rows(first, std::min(study_block_rows, count - first)));
  }
}

void StudyReader::mark_runs(const std::vector<StudyRow>& block, std::vector<bool>& seen) const {
  for (const StudyRow& row : block) {
    if (seen[row.run]) damaged(fmt::format("it holds run {} twice", row.run));
    seen[row.run] = true;
  }
}

StudyWriter::StudyWriter(store::Output& output, const StudyHeader& header, Use use)
    : file_(store::File::create(output.stage(), output.path(), FileKind::study,
                                use == Use::working ? store::Paging::paged : store::Paging::packed)),
      expected_rows_(header.info.share_count()) {
  write_study_header(file_, header);
  // Each save writes the unfilled chunk again, so a working file has small ones.
  const std::uint64_t chunk_rows = use == Use::working ? 256 : study_block_rows;
  table_.emplace(file_, study_row_layout(header.info), chunk_rows);
  if (header.info.by_team) details_.emplace(file_, detail_layout(), 4 * chunk_rows);
}

void StudyWriter::append(const std::vector<StudyRow>& rows) {
  const StoredRows block = stored(rows, details_ ? details_->rows() : 0);
  if (details_) details_->append(block.details);
  table_->append(block.rows);
}

void StudyWriter::start_streaming() {
  save();
  file_.start_streaming();
}

void StudyWriter::save() {
  table_->flush();
  if (details_) details_->flush();
  file_.flush();
  file_.set_whole("saved_rows", table_->rows());
  file_.flush();
}

void StudyWriter::close() {
  table_.reset();
  details_.reset();
  file_.close();
}

void StudyWriter::finish() {
  save();
  file_.set_text("ending", row_count() == expected_rows_ ? "complete" : "partial");
  close();
}

void copy_in_run_order(const StudyReader& source, std::uint64_t count, store::Output& output) {
  // Knowing which runs are there tells when a row can go out. Rows come in nearly in order, so few wait.
  std::vector<bool> present(source.header().info.run_count());
  source.each_block(count, [&](const std::vector<StudyRow>& rows) { source.mark_runs(rows, present); });
  StudyWriter writer(output, source.header(), StudyWriter::Use::result);
  std::map<std::uint64_t, StudyRow> waiting;
  std::uint64_t next = 0;
  source.each_block(count, [&](const std::vector<StudyRow>& rows) {
    for (const StudyRow& row : rows) waiting.emplace(row.run, row);
    std::vector<StudyRow> ready;
    for (; next < present.size() && (!present[next] || waiting.contains(next)); ++next) {
      if (present[next]) ready.push_back(waiting.extract(next).mapped());
    }
    writer.append(ready);
  });
  writer.finish();
}

}  // namespace volley::record
