#include "host/study/replacement.hpp"

#include <cstdio>
#include <filesystem>

#include "host/record/store/output.hpp"

namespace volley::study {
namespace {

/// Leaves alone any file that is there.
bool make_empty_file(const std::string& path) {
  std::FILE* file = std::fopen(path.c_str(), "wx");
  return file != nullptr && std::fclose(file) == 0;
}

}  // namespace

bool is_replacement_begun(const std::string& out) {
  const std::string work = record::store::latest_work(out);
  std::error_code error;
  return work != out && std::filesystem::file_size(work, error) == 0;
}

Replacement::Replacement(const StudyRequest& request) : out_(request.out) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(out_, error)) return;
  if (request.resume && record::store::latest_work(out_) == out_) return;
  mark_ = record::store::Output(out_).target() + files::partial_suffix;
  made_ = make_empty_file(mark_);
}

void Replacement::stopped() const {
  if (!mark_.empty()) make_empty_file(mark_);
}

void Replacement::refused() const {
  if (made_ && is_replacement_begun(out_)) std::remove(mark_.c_str());
}

}  // namespace volley::study
