// An empty PATH.partial says that a study was begun over the file at PATH, and stopped before it saved a run.
// That is how --resume tells such a stop from a command that names the wrong file.
#pragma once

#include <string>

#include "host/study/study.hpp"

namespace volley::study {

bool is_replacement_begun(const std::string& out);

/// Makes that mark, if a study is to replace a file. The study's working file takes the mark's place.
class Replacement {
 public:
  explicit Replacement(const StudyRequest& request);

  /// The study stopped, and its working file is gone if it held nothing.
  void stopped() const;
  /// The study was refused, so nothing was begun.
  void refused() const;

 private:
  std::string out_;
  std::string mark_;  ///< Empty if nothing is being replaced.
  bool made_ = false;
};

}  // namespace volley::study
