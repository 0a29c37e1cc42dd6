// Running the engine beside other Python threads.
#pragma once

#include <chrono>
#include <exception>
#include <mutex>
#include <optional>

#include "host/python/native/bind.hpp"

namespace volley::python {

/// Calls `work`, which must touch no Python object, with the interpreter lock released.
template <class Work>
auto unlocked(const Work& work) {
  if constexpr (std::is_void_v<decltype(work())>) {
    unlocked([&] {
      work();
      return true;
    });
  } else {
    std::optional<decltype(work())> result;
    std::exception_ptr failure;
    PyThreadState* thread = PyEval_SaveThread();
    try {
      result.emplace(work());
    } catch (...) {
      failure = std::current_exception();
    }
    // At exit Python ends a daemon thread by unwinding from here, which would abort in a destructor.
    PyEval_RestoreThread(thread);
    if (failure) std::rethrow_exception(failure);
    return std::move(*result);
  }
}

/// A value that Python threads take turns to use. No thread waits for it while holding the interpreter lock,
/// and none that has it runs Python code, so the two locks cannot deadlock. Results are returned by value.
template <class Value>
class Guarded {
 public:
  explicit Guarded(Value value) : value_(std::move(value)) {}

  template <class Work>
  auto slowly(const Work& work) {
    return unlocked([&] {
      const std::lock_guard lock(mutex_);
      return work(value_);
    });
  }

  /// For work that costs less than handing the interpreter to another thread.
  template <class Work>
  auto quickly(const Work& work) {
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (!lock) return slowly(work);
    return work(value_);
  }

  template <class Work>
  auto slowly_with(Guarded& other, const Work& work) {
    if (&other == this) return slowly([&](Value& value) { return work(value, value); });
    return unlocked([&] {
      const std::scoped_lock lock(mutex_, other.mutex_);
      return work(value_, other.value_);
    });
  }

  /// Calls `work` until it returns false, pausing now and then so that Ctrl-C can raise KeyboardInterrupt.
  /// Either way it ends by calling `finish`, which shares a turn with the last `work` if nothing interrupted.
  template <class Work, class Finish>
  void repeat(const Work& work, const Finish& finish) {
    const auto slice = [&](Value& value) {
      const auto pause = std::chrono::steady_clock::now() + std::chrono::milliseconds(50);
      while (work(value)) {
        if (std::chrono::steady_clock::now() > pause) return true;
      }
      finish(value);
      return false;
    };
    while (slowly(slice)) {
      if (PyErr_CheckSignals() == 0) continue;
      quickly(finish);
      throw py::error_already_set();
    }
  }

 private:
  std::mutex mutex_;
  Value value_;
};

}  // namespace volley::python
