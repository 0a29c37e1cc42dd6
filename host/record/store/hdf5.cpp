#include "host/record/store/hdf5.hpp"

#include <cstdlib>
#include <cstring>

namespace volley::record::store {
namespace {

herr_t note_failure(unsigned /*depth*/, const H5E_error2_t* error, void* result) {
  auto& failure = *static_cast<Hdf5Failure*>(result);
  failure.truncated = failure.truncated || error->min_num == H5E_TRUNCATED;
  // A writer's mark has no error number of its own.
  const bool marked = error->desc != nullptr && std::strstr(error->desc, "already open for") != nullptr;
  failure.held_open = failure.held_open || marked || error->min_num == H5E_CANTLOCKFILE;
  // HDF5 passes on the system's error only inside its message.
  constexpr const char* label = "errno = ";
  const char* number = error->desc == nullptr ? nullptr : std::strstr(error->desc, label);
  if (number != nullptr)
    failure.system_error = static_cast<int>(std::strtol(number + std::strlen(label), nullptr, 10));
  return 0;
}

hid_t whole_type(std::size_t size) {
  if (size == 1) return H5T_NATIVE_UINT8;
  if (size == 2) return H5T_NATIVE_UINT16;
  return size == 4 ? H5T_NATIVE_UINT32 : H5T_NATIVE_UINT64;
}

}  // namespace

void enter_hdf5() {
  // HDF5 1.10 crashes in its exit handler if a file failed to close, as one does on a full disk.
  [[maybe_unused]] static const herr_t once = H5dont_atexit();
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
}

Hdf5Failure last_failure() {
  Hdf5Failure failure;
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_DOWNWARD, note_failure, &failure);
  H5Eclear2(H5E_DEFAULT);
  return failure;
}

Handle hdf5_type(ValueType type) {
  if (type.sort == ValueType::Sort::whole) return Handle(H5Tcopy(whole_type(type.size)));
  if (type.sort == ValueType::Sort::real) {
    return Handle(H5Tcopy(type.size == sizeof(float) ? H5T_NATIVE_FLOAT : H5T_NATIVE_DOUBLE));
  }
  Handle text(H5Tcopy(H5T_C_S1));
  H5Tset_size(text, type.size);
  H5Tset_strpad(text, H5T_STR_NULLPAD);
  H5Tset_cset(text, H5T_CSET_UTF8);
  return text;
}

Handle line_space(hsize_t length, hsize_t limit) { return Handle(H5Screate_simple(1, &length, &limit)); }

Handle compressed_chunks(ValueType type, hsize_t chunk_length) {
  Handle settings(H5Pcreate(H5P_DATASET_CREATE));
  H5Pset_chunk(settings, 1, &chunk_length);
  if (type.sort != ValueType::Sort::text) H5Pset_shuffle(settings);
  H5Pset_deflate(settings, 1);
  H5Pset_obj_track_times(settings, false);
  return settings;
}

Handle with_parent_groups() {
  Handle settings(H5Pcreate(H5P_LINK_CREATE));
  H5Pset_create_intermediate_group(settings, 1);
  return settings;
}

}  // namespace volley::record::store
