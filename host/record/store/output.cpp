#include "host/record/store/output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>
#include <utility>

#include "volley/error.hpp"

namespace volley::record::store {
namespace {

using files::partial_suffix;

struct flock whole_file_lock() {
  struct flock lock{};
  lock.l_type = F_WRLCK;
  lock.l_whence = SEEK_SET;
  return lock;
}

bool is_present(const std::string& path) { return ::access(path.c_str(), F_OK) == 0; }

/// A link is written through, not replaced.
std::string link_target(std::filesystem::path path) {
  std::error_code error;
  for (int hops = 0; hops < 40 && is_symlink(path, error); ++hops) {
    path = path.parent_path() / read_symlink(path, error);
  }
  return path;
}

[[noreturn]] void refuse_busy(const std::string& path) {
  throw InputError(path + ": another volley is still writing this file");
}

void check_output(bool succeeded, const std::string& path) {
  if (succeeded) return;
  const int code = errno;
  if (code == ENOSPC || code == EDQUOT || code == EIO) {
    throw std::system_error(code, std::generic_category(), path + ": cannot write");
  }
  throw InputError(path + ": cannot write: " + std::generic_category().message(code));
}

}  // namespace

Output::Output(std::string path) : path_(std::move(path)), target_(link_target(path_)) {
  if (path_ == "-") throw InputError("an HDF5 file cannot be written to standard output");
  std::error_code error;
  const auto status = std::filesystem::status(path_, error);
  if (path_.empty() || path_.back() == '/' || (exists(status) && !is_regular_file(status))) {
    // This refuses a folder. A device or a pipe is sent the file once it is finished.
    target_ = device_.emplace(path_).temporary_path();
  }
  check_output(!is_present(target_) || ::access(target_.c_str(), W_OK) == 0, path_);
  if (is_being_written(target_) || is_being_written(target_ + partial_suffix)) refuse_busy(path_);
}

Output::~Output() {
  if (!staged_.empty()) ::unlink(staged_.c_str());
  if (!exposed_.empty() && !keep_) ::unlink(exposed_.c_str());
  for (const int descriptor : locks_) ::close(descriptor);
}

std::string Output::stage() {
  const std::string name = target_ + files::starting_suffix;
  const int descriptor = ::open(name.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
  check_output(descriptor >= 0, path_);
  locks_.push_back(descriptor);
  // This lock follows the file through renames, and ends with the process. Where the file system has no
  // locks, writing goes ahead without one.
  struct flock lock = whole_file_lock();
  if (::fcntl(descriptor, F_OFD_SETLK, &lock) != 0 && (errno == EAGAIN || errno == EACCES))
    refuse_busy(path_);
  struct stat old{};
  if (::stat(target_.c_str(), &old) == 0) ::fchmod(descriptor, (old.st_mode & 0777U) | S_IRUSR | S_IWUSR);
  return staged_ = name;
}

void Output::expose() {
  const std::string partial = target_ + partial_suffix;
  // An older PATH.partial would pass for the latest work, so it is replaced even where PATH is free.
  const std::string name = is_present(target_) || is_present(partial) ? partial : target_;
  check_output(std::rename(staged_.c_str(), name.c_str()) == 0, path_);
  staged_.clear();
  exposed_ = name;
}

void Output::publish() {
  const std::string& source = staged_.empty() ? exposed_ : staged_;
  if (source != target_) {
    // A power cut must not swap a good file for one that has not reached the disk.
    check_output(!is_present(target_) || ::fsync(locks_.back()) == 0 || errno == EINVAL, path_);
    check_output(std::rename(source.c_str(), target_.c_str()) == 0, path_);
  }
  if (!exposed_.empty() && exposed_ != target_) ::unlink(exposed_.c_str());
  staged_.clear();
  exposed_.clear();
  for (const int descriptor : std::exchange(locks_, {})) ::close(descriptor);
  if (device_) device_->commit();
}

std::string latest_work(const std::string& path) {
  const std::string partial = link_target(path) + partial_suffix;
  return is_present(partial) ? partial : path;
}

bool is_being_written(const std::string& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) return false;
  struct flock lock = whole_file_lock();
  const bool held = ::fcntl(descriptor, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
  ::close(descriptor);
  return held;
}

}  // namespace volley::record::store
