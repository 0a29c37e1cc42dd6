#include "host/record/study_file.hpp"

#include <algorithm>

#include "host/record/study_layout.hpp"

namespace volley::record {

std::optional<bool> StudyRow::survived(std::uint32_t unit) const {
  const auto key = [](const Detail& detail) { return std::pair(detail.kind, detail.name); };
  const std::pair<std::uint8_t, std::uint32_t> wanted(Detail::unit, unit);
  const auto found = std::ranges::lower_bound(details, wanted, {}, key);
  if (found == details.end() || key(*found) != wanted) return {};
  return found->count > 0;
}

std::uint32_t StudyInfo::setting_count() const {
  std::size_t count = 1;
  for (const Sweep& sweep : sweeps) count *= sweep.values.size();
  return static_cast<std::uint32_t>(count);
}

std::uint64_t StudyInfo::run_count() const { return std::uint64_t{setting_count()} * runs_per_setting; }

std::vector<std::size_t> StudyInfo::choices(std::uint32_t setting) const {
  std::vector<std::size_t> result(sweeps.size());
  std::size_t rest = setting;
  for (std::size_t i = sweeps.size(); i-- > 0; rest /= sweeps[i].values.size()) {
    result[i] = rest % sweeps[i].values.size();
  }
  return result;
}

std::vector<std::string> StudyInfo::values(std::uint32_t setting) const {
  std::vector<std::string> result;
  for (const std::size_t choice : choices(setting)) result.push_back(sweeps[result.size()].values[choice]);
  return result;
}

struct StudyFile::Reader : StudyReader {
  using StudyReader::StudyReader;
};

StudyFile::StudyFile(const std::string& path)
    : reader_(std::make_unique<Reader>(store::File::open(path, store::Accept::finished))) {}
StudyFile::StudyFile(StudyFile&&) noexcept = default;
StudyFile& StudyFile::operator=(StudyFile&&) noexcept = default;
StudyFile::~StudyFile() = default;

const std::string& StudyFile::path() const { return reader_->path(); }
const StudyInfo& StudyFile::info() const { return reader_->header().info; }
StoredScenario StudyFile::scenario(std::uint32_t setting) const {
  return reader_->header().scenario(setting);
}
std::uint64_t StudyFile::row_count() const { return reader_->row_count(); }

std::vector<StudyRow> StudyFile::rows(std::uint64_t first, std::size_t count) const {
  return reader_->rows(first, count);
}

std::optional<StudyRow> StudyFile::find(std::uint64_t run) const {
  for (std::uint64_t low = 0, high = row_count(); low < high;) {
    const std::uint64_t middle = low + (high - low) / 2;
    StudyRow row = rows(middle, 1).front();
    if (row.run == run) return row;
    if (row.run < run) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return std::nullopt;
}

void StudyFile::each_row(const std::function<void(const StudyRow&)>& visit) const {
  reader_->each_block(row_count(), [&](const std::vector<StudyRow>& block) {
    for (const StudyRow& row : block) visit(row);
  });
}

}  // namespace volley::record
