// A Volley HDF5 file: its label, its attributes, and the arrays that are written once.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/record/file_kind.hpp"
#include "host/record/store/column.hpp"

namespace volley::record::store {

/// Rises only when older readers would misread a file. Adding a column or an attribute leaves it alone.
inline constexpr std::uint64_t format_version = 1;

/// The `ending` attribute of a file whose writer has not finished.
inline constexpr std::string_view unfinished = "unfinished";

/// For the `written_by` attribute, as in "volley 0.1.0".
std::string this_release();

enum class Accept : std::uint8_t { finished, any };

/// Whether a file is laid out so that no small write crosses a page. A kill can tear a write only between
/// pages, so this is for files that save many times a second. It wastes about 2 KB for each large chunk.
enum class Paging : std::uint8_t { packed, paged };

/// When reading, every failure is an InputError. When writing, it is a std::runtime_error.
class File {
 public:
  /// Makes an unfinished file at `path`, which messages call `name`.
  static File create(const std::string& path, const std::string& name, FileKind kind,
                     Paging paging = Paging::packed);
  static File open(const std::string& path, Accept accept);
  File(File&& other) noexcept;
  File& operator=(File&&) = delete;
  ~File();

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] FileKind kind() const { return kind_; }
  [[nodiscard]] bool finished() const { return text("ending") != unfinished; }
  /// Throws InputError if the file is of the other kind.
  void require(FileKind kind) const;

  /// Attributes of the root. Setting one again keeps its type, and the width of its text.
  void set_whole(const char* name, std::uint64_t value);
  void set_real(const char* name, double value);
  void set_text(const char* name, std::string_view value);
  [[nodiscard]] bool has(const char* name) const;
  [[nodiscard]] std::uint64_t whole(const char* name, std::uint64_t low = 0,
                                    std::uint64_t high = UINT64_MAX) const;
  [[nodiscard]] double real(const char* name) const;
  [[nodiscard]] std::string text(const char* name) const;

  template <class T>
  void write(const std::string& path, const std::vector<T>& values) {
    write_array(path, ValueType::of<T>(), values.data(), values.size());
  }
  template <class T>
  [[nodiscard]] std::vector<T> read(const std::string& path) const {
    std::vector<T> values(shape(path, sizeof(T)).length);
    read_array(path, ValueType::of<T>(), values.data());
    return values;
  }
  void write_texts(const std::string& path, const std::vector<std::string>& texts);
  [[nodiscard]] std::vector<std::string> read_texts(const std::string& path) const;
  [[nodiscard]] std::string read_text(const std::string& path) const;

  /// From here HDF5 orders its writes so that a killed writer leaves a file that open() can read.
  /// Nothing new may be made, but tables may grow and attributes change.
  void start_streaming();
  void flush();
  /// Every table must have been destroyed first.
  void close();

  [[noreturn]] void damaged(std::string_view fault) const;

  // For tables.
  [[nodiscard]] std::int64_t id() const { return id_; }
  /// Returns an HDF5 result, or throws if it is a failure. `what` names the part of the file.
  std::int64_t check(std::int64_t result, std::string_view what) const;
  struct Shape {
    std::uint64_t length = 0;
    std::size_t width = 0;
  };
  /// Of a one-dimensional dataset. Refuses one whose values, at `least_width` bytes or more each, could not
  /// have been compressed into a file of this size.
  [[nodiscard]] Shape shape(const std::string& path, std::size_t least_width) const;

 private:
  File(std::int64_t id, std::string name, bool writing)
      : id_(id), name_(std::move(name)), writing_(writing) {}

  void identify();
  void set_attribute(const char* name, ValueType type, const void* value);
  void get_attribute(const char* name, ValueType type, void* value) const;
  void write_array(const std::string& path, ValueType type, const void* values, std::size_t length);
  void read_array(const std::string& path, ValueType type, void* values) const;

  std::int64_t id_;
  std::string name_;
  bool writing_;
  mutable bool write_failed_ = false;
  FileKind kind_ = FileKind::run;
  std::uint64_t bytes_ = 0;
};

}  // namespace volley::record::store
