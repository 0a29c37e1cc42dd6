// The HDF5 calls that files and tables share. Only this folder's .cpp files include it.
#pragma once

#include <hdf5.h>

#include <utility>

#include "host/record/store/column.hpp"

namespace volley::record::store {

/// Owns any HDF5 identifier.
class Handle {
 public:
  explicit Handle(hid_t id = H5I_INVALID_HID) : id_(id) {}
  Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, H5I_INVALID_HID)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  ~Handle() {
    if (id_ >= 0) H5Idec_ref(id_);
  }

  operator hid_t() const { return id_; }

 private:
  hid_t id_;
};

/// Call it on each thread before any other use of HDF5. It stops the library printing its own errors.
void enter_hdf5();

/// Why this thread's last HDF5 call failed.
struct Hdf5Failure {
  int system_error = 0;  ///< An errno, or 0.
  bool truncated = false;
  bool held_open = false;  ///< The file is locked, or marked as open for writing.
};
Hdf5Failure last_failure();

Handle hdf5_type(ValueType type);
Handle line_space(hsize_t length, hsize_t limit);
/// Settings for a one-dimensional dataset. Every dataset is deflated, and so carries a checksum.
Handle compressed_chunks(ValueType type, hsize_t chunk_length);
/// Link settings that make any groups on a dataset's path.
Handle with_parent_groups();

}  // namespace volley::record::store
