// Where a file lies while it is written, so that a failure loses nothing and a kill leaves it findable.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "host/record/files/output_file.hpp"

namespace volley::record::store {

/// A file passes through up to three names:
///
///     stage()     PATH.starting           nothing in it is worth keeping yet
///     expose()    PATH, if that is free,  what it holds can be salvaged from here on
///                 or else PATH.partial
///     publish()   PATH
///
/// A finished file at PATH is touched only by publish(). Each file is locked while it is written.
class Output {
 public:
  /// Throws InputError if the path cannot be written, or if another process is writing it.
  explicit Output(std::string path);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  /// Removes whatever was neither published nor kept.
  ~Output();

  [[nodiscard]] const std::string& path() const { return path_; }
  /// Where the published file can be read while this lives. For a device, that is a temporary copy.
  [[nodiscard]] const std::string& target() const { return target_; }

  /// Makes an empty file and returns its name.
  std::string stage();
  void expose();
  [[nodiscard]] const std::string& exposed() const { return exposed_; }
  /// The exposed file will outlast a failure.
  void keep() { keep_ = !device_; }
  /// Moves the staged file, or with none the exposed one, to the path. It must have been closed.
  void publish();

 private:
  std::string path_;
  std::string target_;
  std::optional<files::OutputFile> device_;
  std::string staged_;
  std::string exposed_;
  std::vector<int> locks_;  ///< The last is of the newest file.
  bool keep_ = false;
};

/// The file that the latest writer of `path` worked in: PATH.partial if there is one, or else PATH.
std::string latest_work(const std::string& path);

bool is_being_written(const std::string& path);

}  // namespace volley::record::store
