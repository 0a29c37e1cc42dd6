#include "host/record/store/file.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "host/record/store/hdf5.hpp"
#include "host/record/store/output.hpp"
#include "host/scenario/file_signature.hpp"
#include "volley/error.hpp"

namespace volley::record {
namespace store {
namespace {

constexpr std::string_view run_label = "volley-run";
constexpr std::string_view study_label = "volley-study";
constexpr std::size_t array_chunk_bytes = 1 << 20;
constexpr std::size_t index_cache_bytes = 1 << 19;
/// Deflate cannot shrink anything further than this.
constexpr std::uint64_t best_compression = 1032;

Handle access_settings() {
  Handle settings(H5Pcreate(H5P_FILE_ACCESS));
  // HDF5's locks fail on many cluster file systems. Output takes its own where it can.
  H5Pset_file_locking(settings, false, true);
  // Otherwise a bad checksum is taken for a writer at work, and is tried again at length.
  H5Pset_metadata_read_attempts(settings, 1);
  // The cache of chunk indexes would otherwise grow with the file, to many times this nominal size.
  H5AC_cache_config_t cache{};
  cache.version = H5AC__CURR_CACHE_CONFIG_VERSION;
  H5Pget_mdc_config(settings, &cache);
  cache.initial_size = cache.min_size = cache.max_size = index_cache_bytes;
  H5Pset_mdc_config(settings, &cache);
  return settings;
}

[[noreturn]] void refuse_file(const std::string& path, std::string_view cause) {
  throw InputError(fmt::format("{}: {}", path, cause));
}

struct Inspection {
  std::uint64_t bytes = 0;
  bool left_open = false;  ///< Its header has the mark of a writer that has not closed it.
};

/// Names the faults that show without HDF5's help.
Inspection inspect_file(const std::string& path) {
  std::error_code error;
  const auto status = std::filesystem::status(path, error);
  if (error) refuse_file(path, "cannot read: " + error.message());
  if (!is_regular_file(status)) refuse_file(path, "not a Volley recording: it is not a regular file");
  std::ifstream in(path, std::ios::binary);
  if (!in) refuse_file(path, "cannot read: " + std::generic_category().message(errno));
  scenario::refuse_save(path, "a recording or a study");
  constexpr std::string_view signature = scenario::hdf5_signature;
  constexpr std::size_t superblock_bytes = 48;
  std::string start(superblock_bytes, '\0');
  start.resize(static_cast<std::size_t>(in.read(start.data(), superblock_bytes).gcount()));
  if (start.empty()) refuse_file(path, "the file is empty: it is truncated, or not a Volley recording");
  if (!signature.starts_with(start.substr(0, signature.size()))) {
    refuse_file(path, "not a Volley recording: it is not an HDF5 file");
  }
  if (start.size() < superblock_bytes) refuse_file(path, "the file is truncated");
  constexpr std::size_t consistency_flags = 11;
  return {std::filesystem::file_size(path), start[consistency_flags] != 0};
}

}  // namespace

std::string this_release() { return "volley " VOLLEY_RELEASE; }

File File::create(const std::string& path, const std::string& name, FileKind kind, Paging paging) {
  enter_hdf5();
  const Handle access = access_settings();
  // This is the first layout with checksums on its indexes, and with ordered writes.
  H5Pset_libver_bounds(access, H5F_LIBVER_V110, H5F_LIBVER_V110);
  const Handle creation(H5Pcreate(H5P_FILE_CREATE));
  H5Pset_obj_track_times(creation, false);
  // Attributes stay in the root's header, where changing one is a single small write.
  H5Pset_attr_phase_change(creation, 64, 32);
  if (paging == Paging::paged) H5Pset_file_space_strategy(creation, H5F_FSPACE_STRATEGY_PAGE, false, 1);
  File file(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, creation, access), name, true);
  file.check(file.id_, "/");
  file.kind_ = kind;
  file.set_text("format", kind == FileKind::run ? run_label : study_label);
  file.set_whole("format_version", format_version);
  file.set_text("ending", unfinished);
  return file;
}

File File::open(const std::string& path, Accept accept) {
  const auto [bytes, left_open] = inspect_file(path);
  enter_hdf5();
  const Handle access = access_settings();
  // A killed writer's file opens only in the SWMR mode, in which HDF5 1.14 does not notice one that is cut
  // short.
  File file(H5Fopen(path.c_str(), left_open ? H5F_ACC_SWMR_READ : H5F_ACC_RDONLY, access), path, false);
  if (file.id_ < 0) {
    const Hdf5Failure failure = last_failure();
    if (failure.held_open) {
      refuse_file(
          path,
          "another program, such as h5py, has this file open for writing, or ended without closing it. "
          "Close it there, or open it there for reading only");
    }
    refuse_file(path, failure.truncated ? "the file is truncated: it is shorter than its header says"
                                        : "the file is damaged: its HDF5 header is corrupt");
  }
  file.bytes_ = bytes;
  file.identify();
  if (accept == Accept::any || file.finished()) return file;
  if (is_being_written(path)) refuse_file(path, "another volley is still writing this file");
  refuse_file(
      path,
      fmt::format("the file is unfinished, because the volley that wrote it was stopped. {}"
                  "'volley repair {} --out NEW.h5' saves what it holds",
                  file.kind_ == FileKind::study ? "'volley study --resume' finishes it, and " : "", path));
}

void File::identify() {
  const bool labelled = has("format");
  std::string label;
  if (labelled) {
    const Handle attribute(check(H5Aopen(id_, "format", H5P_DEFAULT), "its attributes"));
    const Handle type(H5Aget_type(attribute));
    if (H5Tget_class(type) == H5T_STRING && H5Tis_variable_str(type) == 0) label = text("format");
  }
  if (label != run_label && label != study_label) {
    refuse_file(name_, "not a Volley recording: it is an HDF5 file from another program");
  }
  kind_ = label == run_label ? FileKind::run : FileKind::study;
  const std::uint64_t version = whole("format_version", 1);
  if (version > format_version) {
    refuse_file(name_,
                fmt::format("the file has format version {}, from a newer Volley. This one reads up to "
                            "version {}",
                            version, format_version));
  }
}

File::File(File&& other) noexcept
    : id_(std::exchange(other.id_, H5I_INVALID_HID)),
      name_(std::move(other.name_)),
      writing_(other.writing_),
      write_failed_(other.write_failed_),
      kind_(other.kind_),
      bytes_(other.bytes_) {}

File::~File() {
  // After a failed write the file is left as a kill would leave it. Closing would mark it as whole, at a
  // length that it never reached, and HDF5 would then refuse it as truncated.
  if (id_ >= 0 && !write_failed_) H5Fclose(id_);
}

void File::require(FileKind kind) const {
  if (kind == kind_) return;
  refuse_file(name_, kind_ == FileKind::study ? "this is a study, not the recording of one run"
                                              : "this is the recording of one run, not a study");
}

void File::damaged(std::string_view fault) const {
  refuse_file(name_, fmt::format("the file is damaged: {}", fault));
}

std::int64_t File::check(std::int64_t result, std::string_view what) const {
  if (result >= 0) return result;
  const int code = last_failure().system_error;
  if (!writing_) damaged(fmt::format("cannot read {}, which is missing or corrupt", what));
  write_failed_ = true;
  if (code != 0) throw std::system_error(code, std::generic_category(), name_ + ": cannot write");
  throw std::runtime_error(fmt::format("{}: cannot write {}", name_, what));
}

void File::set_attribute(const char* name, ValueType type, const void* value) {
  const Handle stored = hdf5_type(type);
  const Handle scalar(H5Screate(H5S_SCALAR));
  const Handle attribute(check(H5Aexists(id_, name) > 0
                                   ? H5Aopen(id_, name, H5P_DEFAULT)
                                   : H5Acreate2(id_, name, stored, scalar, H5P_DEFAULT, H5P_DEFAULT),
                               name));
  check(H5Awrite(attribute, stored, value), name);
}

void File::get_attribute(const char* name, ValueType type, void* value) const {
  const std::string what = fmt::format("the attribute '{}'", name);
  const Handle attribute(check(H5Aopen(id_, name, H5P_DEFAULT), what));
  const Handle space(check(H5Aget_space(attribute), what));
  if (H5Sget_simple_extent_npoints(space) != 1) damaged(what + " is not one value");
  const Handle wanted = hdf5_type(type);
  check(H5Aread(attribute, wanted, value), what);
}

void File::set_whole(const char* name, std::uint64_t value) {
  set_attribute(name, ValueType::of<std::uint64_t>(), &value);
}

void File::set_real(const char* name, double value) { set_attribute(name, ValueType::of<double>(), &value); }

void File::set_text(const char* name, std::string_view value) {
  const std::string padded = value.empty() ? std::string(1, '\0') : std::string(value);
  set_attribute(name, {ValueType::Sort::text, padded.size()}, padded.data());
}

bool File::has(const char* name) const { return check(H5Aexists(id_, name), "its attributes") > 0; }

std::uint64_t File::whole(const char* name, std::uint64_t low, std::uint64_t high) const {
  std::uint64_t value = 0;
  get_attribute(name, ValueType::of<std::uint64_t>(), &value);
  if (value < low || value > high) damaged(fmt::format("the attribute '{}' cannot be {}", name, value));
  return value;
}

double File::real(const char* name) const {
  double value = 0;
  get_attribute(name, ValueType::of<double>(), &value);
  return value;
}

std::string File::text(const char* name) const {
  Text<4096> value;
  get_attribute(name, ValueType::of<decltype(value)>(), &value);
  return value.str();
}

void File::write_array(const std::string& path, ValueType type, const void* values, std::size_t length) {
  const Handle stored = hdf5_type(type);
  const Handle space = line_space(length, length == 0 ? H5S_UNLIMITED : length);
  const Handle links = with_parent_groups();
  const Handle settings =
      compressed_chunks(type, std::max<std::size_t>(1, std::min(length, array_chunk_bytes / type.size)));
  const Handle dataset(
      check(H5Dcreate2(id_, path.c_str(), stored, space, links, settings, H5P_DEFAULT), path));
  if (length > 0) check(H5Dwrite(dataset, stored, H5S_ALL, H5S_ALL, H5P_DEFAULT, values), path);
  check(H5Dflush(dataset), path);
}

File::Shape File::shape(const std::string& path, std::size_t least_width) const {
  const Handle dataset(check(H5Dopen2(id_, path.c_str(), H5P_DEFAULT), path));
  const Handle space(check(H5Dget_space(dataset), path));
  const Handle type(check(H5Dget_type(dataset), path));
  if (H5Sget_simple_extent_ndims(space) != 1) damaged(path + " is not a list");
  const Shape found{static_cast<std::uint64_t>(H5Sget_simple_extent_npoints(space)), H5Tget_size(type)};
  if (found.length > bytes_ * best_compression / std::max(least_width, found.width)) {
    damaged(path + " claims more values than the file can hold");
  }
  return found;
}

void File::read_array(const std::string& path, ValueType type, void* values) const {
  const Handle dataset(check(H5Dopen2(id_, path.c_str(), H5P_DEFAULT), path));
  const Handle wanted = hdf5_type(type);
  check(H5Dread(dataset, wanted, H5S_ALL, H5S_ALL, H5P_DEFAULT, values), path);
}

void File::write_texts(const std::string& path, const std::vector<std::string>& texts) {
  std::size_t width = 1;
  for (const std::string& one : texts) width = std::max(width, one.size());
  std::string bytes(width * texts.size(), '\0');
  for (std::size_t i = 0; i < texts.size(); ++i) texts[i].copy(&bytes[i * width], width);
  write_array(path, {ValueType::Sort::text, width}, bytes.data(), texts.size());
}

std::vector<std::string> File::read_texts(const std::string& path) const {
  const auto [length, width] = shape(path, 1);
  std::string bytes(length * width, '\0');
  read_array(path, {ValueType::Sort::text, width}, bytes.data());
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < length; ++i) {
    const std::string_view padded(&bytes[i * width], width);
    texts.emplace_back(padded.substr(0, padded.find('\0')));
  }
  return texts;
}

std::string File::read_text(const std::string& path) const {
  std::vector<std::string> texts = read_texts(path);
  if (texts.size() != 1) damaged(path + " is not one text");
  return std::move(texts.front());
}

void File::start_streaming() {
  check(H5Fstart_swmr_write(id_), "its header");
  flush();
}

void File::flush() { check(H5Fflush(id_, H5F_SCOPE_LOCAL), "its indexes"); }

void File::close() {
  flush();
  check(H5Fclose(std::exchange(id_, H5I_INVALID_HID)), "its header");
}

}  // namespace store

FileKind kind_of(const std::string& path) { return store::File::open(path, store::Accept::finished).kind(); }

}  // namespace volley::record
