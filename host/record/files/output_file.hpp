#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace volley::files {

/// An output that appears whole or not at all. It is written to `PATH.partial` (or `PATH.partial-2` and so
/// on, if that is taken) and renamed by commit(), so whatever was at PATH survives a failure.
/// A device, a pipe, /dev/stdout or "-" is written to directly, and never replaced.
///
/// A path that cannot be opened throws InputError, and a failed write throws std::system_error.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  /// Removes the temporary, unless it was committed.
  ~OutputFile();

  void write(std::string_view bytes);
  /// An empty file for a library to open by name, in place of write(). Close it before commit().
  /// For a device or pipe it lies in the system's temporary folder, and commit() copies it out.
  const std::string& temporary_path();
  /// Sends everything to the disk. Flush each of several outputs before committing the first.
  void flush();
  void commit();

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] bool is_stream() const { return target_.empty(); }
  [[nodiscard]] bool is_standard_output() const { return standard_output_; }

 private:
  bool open_stream();
  void open_temporary();
  void drain();

  std::string path_;
  std::string target_;  ///< The path with its links followed. Empty for a stream.
  std::string temporary_;
  std::string buffer_;
  int descriptor_ = -1;
  bool standard_output_ = false;
};

/// Writes a whole file through an OutputFile.
void write_file(const std::string& path, std::string_view bytes);

/// Throws what opening the output would, so that a bad path costs no waiting, and leaves nothing behind.
/// Empty paths and devices are skipped: a pipe cannot be opened twice.
void require_writable(const std::string& path);

/// Whether two paths name one file, through links or otherwise. Neither has to exist yet.
bool same_file(const std::string& a, const std::string& b);

/// An HDF5 output is written at these names, after its own, and replaces whatever is there.
inline constexpr const char* starting_suffix = ".starting";
inline constexpr const char* partial_suffix = ".partial";

/// Whether a command may replace an older `OUTPUT.partial`.
enum class Partial : std::uint8_t { replaced, kept };

/// Throws InputError if an output, or a file that it is written in on the way, is also an input or another
/// output. Empty paths and devices are skipped, but only one output may be "-".
void require_distinct(const std::vector<std::string>& inputs, const std::vector<std::string>& outputs,
                      Partial partial = Partial::replaced);

}  // namespace volley::files
