#include "analysis/report/report.hpp"

#include "analysis/report/page.hpp"
#include "host/record/file_kind.hpp"
#include "host/record/files/output_file.hpp"

namespace volley::analysis {

std::string report_html(const std::string& recording, const ReportOptions& options) {
  if (record::kind_of(recording) == record::FileKind::study) {
    return page_html(study_bundle(), study_page_data(record::StudyFile(recording), options.saturation));
  }
  return page_html(run_bundle(), run_page_data(record::Recording(recording), options.limits));
}

void write_report(const std::string& recording, const std::string& out, const ReportOptions& options) {
  files::require_distinct({recording}, {out});
  files::require_writable(out);
  // The page is made before the file is opened, so that Ctrl-C leaves nothing behind.
  files::write_file(out, report_html(recording, options));
}

}  // namespace volley::analysis
