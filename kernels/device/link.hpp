// The host's line to a device. Every byte, launch and wait goes through it, and is counted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "kernels/backend.hpp"

namespace volley::kernels {

/// Pinned memory is the host's, but the device can reach it while the host does other work.
enum class Side : std::uint8_t { device, pinned };

/// The error that says what is `full`, what it has no room for, and what the user can do.
OutOfDeviceMemory no_room(const std::string& full, const std::string& wanted);

/// A queue of copies and kernels that run in order, some time before finish() returns.
class Stream {
 public:
  Stream() = default;
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  virtual ~Stream() = default;

  /// Null if there is no room.
  virtual void* allocate(std::size_t bytes, Side side) = 0;
  virtual void release(void* memory, Side side) noexcept = 0;
  virtual void fill(void* to, int byte, std::size_t bytes) = 0;
  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
  virtual void finish() = 0;
  /// After this nothing that was queued is running or will run.
  virtual void abandon() noexcept = 0;
};

class Link;

/// Memory for a Buffer or a ColumnStore. Allocating and copying wait for the device, so that the memory which
/// a larger buffer replaces is no longer in use when it is released.
template <Side side>
struct LinkedMemory {
  static constexpr std::size_t least_bytes = std::size_t{1} << 16U;
  Link* link = nullptr;

  [[nodiscard]] void* allocate(std::size_t bytes) const;
  void release(void* memory) const noexcept;
  void fill(void* to, int byte, std::size_t bytes) const;
  void copy(void* to, const void* from, std::size_t bytes) const;
};
using DeviceMemory = LinkedMemory<Side::device>;
using DeviceBuffer = Buffer<DeviceMemory>;
using PinnedMemory = LinkedMemory<Side::pinned>;
using PinnedBuffer = Buffer<PinnedMemory>;

class Link {
 public:
  Link(Stream& stream, Tasks& tasks) : stream_(stream), tasks_(tasks) {}
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link() = default;

  /// Throws OutOfDeviceMemory.
  void* allocate(std::size_t bytes, Side side);
  void release(void* memory, Side side) noexcept { stream_.release(memory, side); }

  // These queue their work and return.
  void fill(void* there, int byte, std::size_t bytes);
  /// Takes its own copy of the bytes. With `follows_on` they go straight after the last that were sent, in
  /// the same buffer, and one copy can carry both.
  void send(void* there, const void* here, std::size_t bytes, bool follows_on = false);
  void fetch(void* here, const void* there, std::size_t bytes);
  /// For whole columns, whose bytes are not a tick's traffic.
  void copy(void* to, const void* from, std::size_t bytes);
  /// Call it just before each launch.
  void before_launch();

  /// Returns when all that is queued has run.
  void finish();

  /// Replaces what a buffer holds. Kernels that are already queued still read what it held.
  template <class Range>
  auto* send(DeviceBuffer& buffer, const Range& items) {
    using T = typename Range::value_type;
    T* there = buffer.hold<T>(items.size());
    send(there, items.data(), items.size() * sizeof(T));
    return there;
  }

  Traffic traffic;

 private:
  /// Bytes in the outbox whose copy is not yet queued, so that a send which follows on can join it.
  struct Parcel {
    std::byte* there = nullptr;
    const std::byte* staged = nullptr;
    std::size_t bytes = 0;
  };

  void post();

  Stream& stream_;
  Tasks& tasks_;
  bool busy_ = false;
  /// Holds what is on its way to the device, and is free again after each wait.
  PinnedBuffer outbox_{PinnedMemory{this}};
  std::size_t outbox_used_ = 0;
  Parcel parcel_;
};

template <Side side>
void* LinkedMemory<side>::allocate(std::size_t bytes) const {
  return link->allocate(bytes, side);
}

template <Side side>
void LinkedMemory<side>::release(void* memory) const noexcept {
  link->release(memory, side);
}

template <Side side>
void LinkedMemory<side>::fill(void* to, int byte, std::size_t bytes) const {
  link->fill(to, byte, bytes);
}

template <Side side>
void LinkedMemory<side>::copy(void* to, const void* from, std::size_t bytes) const {
  link->copy(to, from, bytes);
  link->finish();
}

}  // namespace volley::kernels
