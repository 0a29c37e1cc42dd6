#include "host/record/files/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <utility>

#include "volley/error.hpp"

namespace volley::files {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t buffer_bytes = 1 << 16;

[[noreturn]] void refuse_output(const std::string& path, int code) {
  if (code == ENOSPC || code == EDQUOT) {
    throw std::system_error(code, std::generic_category(), path + ": cannot write");
  }
  throw InputError(path + ": cannot write: " + std::generic_category().message(code));
}

[[noreturn]] void write_failed(const std::string& path) {
  const int code = errno;
  throw std::system_error(code, std::generic_category(), path + ": cannot write");
}

/// Follows links even where the last one dangles, so that a link is written through and not replaced.
fs::path followed(const std::string& path) {
  std::error_code error;
  fs::path result = fs::absolute(path, error);
  for (int hops = 0; hops < 40 && fs::is_symlink(result, error); ++hops) {
    result = result.parent_path() / fs::read_symlink(result, error);
  }
  const fs::path canonical = fs::weakly_canonical(result, error);
  return error ? result : canonical;
}

bool is_open_as(const struct stat& file, int descriptor) {
  struct stat other{};
  return ::fstat(descriptor, &other) == 0 && other.st_dev == file.st_dev && other.st_ino == file.st_ino;
}

bool is_device(const std::string& path) {
  std::error_code error;
  return path == "-" || fs::is_other(path, error);
}

/// Throws if `output` would be written by way of one of the `others`.
void require_not_on_the_way(const std::string& output, const char* suffix,
                            const std::vector<std::string>& others, const char* role) {
  const std::string working = followed(output).string() + suffix;
  const auto found = std::ranges::find_if(
      others, [&](const std::string& other) { return !other.empty() && same_file(other, working); });
  if (found == others.end()) return;
  throw InputError(output + ": this is written under the name " + *found + " first, which would remove " +
                   role + "; choose another name");
}

}  // namespace

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  if (path_.empty()) throw InputError("an output's name is empty");
  if (!open_stream()) open_temporary();
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (!temporary_.empty()) ::unlink(temporary_.c_str());
}

bool OutputFile::open_stream() {
  struct stat file{};
  if (path_ != "-" && ::stat(path_.c_str(), &file) != 0) {
    if (errno != ENOENT) refuse_output(path_, errno);
    return false;
  }
  if (S_ISDIR(file.st_mode)) refuse_output(path_, EISDIR);
  // A redirected standard stream is a regular file too, and must keep its place in that file.
  if (path_ == "-" || is_open_as(file, STDOUT_FILENO)) {
    standard_output_ = !S_ISCHR(file.st_mode) || path_ == "/dev/stdout";
    descriptor_ = ::dup(STDOUT_FILENO);
  } else if (is_open_as(file, STDERR_FILENO)) {
    descriptor_ = ::dup(STDERR_FILENO);
  } else if (!S_ISREG(file.st_mode) || path_.starts_with("/dev/fd/") || path_.starts_with("/proc/self/fd/")) {
    descriptor_ = ::open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY);
  } else {
    return false;
  }
  if (descriptor_ < 0) refuse_output(path_, errno);
  return true;
}

void OutputFile::open_temporary() {
  if (path_.back() == '/') refuse_output(path_, EISDIR);
  target_ = followed(path_);
  struct stat old{};
  const bool replacing = ::stat(target_.c_str(), &old) == 0;
  if (replacing && ::access(target_.c_str(), W_OK) != 0) refuse_output(path_, errno);
  for (int attempt = 1; descriptor_ < 0; ++attempt) {
    const std::string name = target_ + partial_suffix + (attempt == 1 ? "" : "-" + std::to_string(attempt));
    descriptor_ = ::open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor_ >= 0) {
      temporary_ = name;
    } else if (errno != EEXIST) {
      refuse_output(path_, errno);
    }
  }
  if (replacing) ::fchmod(descriptor_, (old.st_mode & 0777U) | S_IRUSR | S_IWUSR);
}

const std::string& OutputFile::temporary_path() {
  if (temporary_.empty()) {
    std::string name = fs::temp_directory_path() / "volley-XXXXXX";
    const int spool = ::mkstemp(name.data());
    if (spool < 0) write_failed(name);
    ::close(spool);
    temporary_ = name;
  }
  return temporary_;
}

void OutputFile::write(std::string_view bytes) {
  buffer_.append(bytes);
  if (buffer_.size() >= buffer_bytes) drain();
}

void OutputFile::drain() {
  for (std::string_view left = buffer_; !left.empty();) {
    const ssize_t written = ::write(descriptor_, left.data(), left.size());
    if (written >= 0) {
      left.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      write_failed(path_);
    }
  }
  buffer_.clear();
}

void OutputFile::flush() {
  drain();
  // Some file systems report a full disk only here.
  if (!is_stream() && ::fsync(descriptor_) != 0 && errno != EINVAL) write_failed(path_);
}

void OutputFile::commit() {
  if (is_stream() && !temporary_.empty()) {
    std::ifstream spool(temporary_, std::ios::binary);
    if (!spool) write_failed(path_);
    std::string block(buffer_bytes, '\0');
    while (spool.read(block.data(), buffer_bytes).gcount() > 0) {
      write({block.data(), static_cast<std::size_t>(spool.gcount())});
    }
  }
  flush();
  if (::close(std::exchange(descriptor_, -1)) != 0) write_failed(path_);
  if (is_stream()) return;
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) write_failed(path_);
  temporary_.clear();
}

void write_file(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

void require_writable(const std::string& path) {
  if (!path.empty() && !is_device(path)) const OutputFile trial(path);
}

bool same_file(const std::string& a, const std::string& b) {
  std::error_code error;
  return fs::equivalent(a, b, error) || followed(a) == followed(b);
}

void require_distinct(const std::vector<std::string>& inputs, const std::vector<std::string>& outputs,
                      Partial partial) {
  if (std::count(outputs.begin(), outputs.end(), "-") > 1) {
    throw InputError("-: standard output is named for two outputs");
  }
  for (auto output = outputs.begin(); output != outputs.end(); ++output) {
    if (output->empty() || is_device(*output)) continue;
    for (const std::string& input : inputs) {
      if (!input.empty() && same_file(input, *output)) {
        throw InputError(*output + ": writing this would overwrite the input " + input);
      }
    }
    for (const char* suffix : {starting_suffix, partial_suffix}) {
      if (partial == Partial::kept && std::string_view(suffix) == partial_suffix) continue;
      require_not_on_the_way(*output, suffix, inputs, "that input");
      require_not_on_the_way(*output, suffix, outputs, "that output");
    }
    for (auto earlier = outputs.begin(); earlier != output; ++earlier) {
      if (!earlier->empty() && same_file(*earlier, *output)) {
        throw InputError(*output + ": the same file is named for two outputs");
      }
    }
  }
}

}  // namespace volley::files
