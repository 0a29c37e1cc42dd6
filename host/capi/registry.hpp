// A handle is a number in the guise of a pointer. None is given out twice, so a destroyed one is always
// known.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "host/capi/boundary.hpp"

namespace volley::capi {

/// The live objects of one type, by handle.
template <class T>
struct Registry {
  std::mutex mutex;
  std::unordered_map<const T*, std::unique_ptr<T>> objects;

  /// It is never destroyed, so that a game may destroy handles while the process ends.
  static Registry& all() {
    static auto* const one = new Registry;
    return *one;
  }
};

/// One that no object of any type has had.
void* fresh_handle();

/// Takes the object over, and returns its handle.
template <class T>
T* issue(T* object) {
  std::unique_ptr<T> owned(object);
  auto* handle = static_cast<T*>(fresh_handle());
  const std::lock_guard lock(Registry<T>::all().mutex);
  Registry<T>::all().objects.emplace(handle, std::move(owned));
  return handle;
}

template <class T>
T& held(const T* handle, const char* name) {
  need(handle, name);
  const std::lock_guard lock(Registry<T>::all().mutex);
  const auto found = Registry<T>::all().objects.find(handle);
  if (found == Registry<T>::all().objects.end())
    throw Fault(VOLLEY_BAD_ARGUMENT,
                std::string("`") + name + "` has been destroyed, or never was such a handle");
  return *found->second;
}

/// Does nothing for a handle that is null or already destroyed.
template <class T>
void revoke(const T* handle) {
  typename decltype(Registry<T>::objects)::node_type last;
  const std::lock_guard lock(Registry<T>::all().mutex);
  last = Registry<T>::all().objects.extract(handle);
}

}  // namespace volley::capi
