// How the threads of one kernel share a word. None of these orders any other memory.
#pragma once

#include <cstddef>
#include <cstdint>

#include "volley/vec3.hpp"

namespace volley::kernels {

/// CUDA's 64-bit atomics take this type.
using Counter = unsigned long long;

#ifdef __CUDA_ARCH__
#define VOLLEY_ON_GPU_ELSE(gpu, host) gpu
#else
#define VOLLEY_ON_GPU_ELSE(gpu, host) host
#endif

// NOLINTBEGIN(readability-non-const-parameter): the built-in functions write through these pointers.

/// Returns the total before.
VOLLEY_HD Counter shared_add(Counter* total, Counter amount) {
  return VOLLEY_ON_GPU_ELSE(atomicAdd(total, amount), __atomic_fetch_add(total, amount, __ATOMIC_RELAXED));
}

VOLLEY_HD void shared_or(std::uint32_t* word, std::uint32_t bits) {
  VOLLEY_ON_GPU_ELSE(atomicOr(word, bits), __atomic_fetch_or(word, bits, __ATOMIC_RELAXED));
}

VOLLEY_HD void shared_clear(std::uint32_t* word) {
  VOLLEY_ON_GPU_ELSE(atomicExch(word, 0U), __atomic_store_n(word, 0U, __ATOMIC_RELAXED));
}

VOLLEY_HD Counter shared_read(const Counter* word) {
  return VOLLEY_ON_GPU_ELSE(*static_cast<const volatile Counter*>(word),
                            __atomic_load_n(word, __ATOMIC_RELAXED));
}

VOLLEY_HD void shared_min(Counter* least, Counter value) {
#ifdef __CUDA_ARCH__
  atomicMin(least, value);
#else
  Counter seen = shared_read(least);
  while (value < seen &&
         !__atomic_compare_exchange_n(least, &seen, value, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
  }
#endif
}

// NOLINTEND(readability-non-const-parameter)
#undef VOLLEY_ON_GPU_ELSE

/// The head of a list that kernels fill.
struct ListHead {
  Counter count = 0;   ///< With those that did not fit.
  Counter spoilt = 0;  ///< Not 0 if a kernel ran out of room on the way, and left some out.
};

/// A list that all threads append to.
template <class T>
struct Appender {
  T* items;
  ListHead* head;
  std::size_t capacity;

  VOLLEY_HD void add(const T& item) const {
    const Counter index = shared_add(&head->count, 1);
    if (index < capacity) items[index] = item;
  }
};

}  // namespace volley::kernels
