#include "kernels/device/link.hpp"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <string>
#include <utility>

namespace volley::kernels {
namespace {

constexpr std::size_t least_outbox = std::size_t{1} << 20U;
/// Pinned memory cannot be swapped out, so more than this goes in several turns.
constexpr std::size_t greatest_outbox = std::size_t{1} << 26U;
/// One thread copies this much into the outbox at a time.
constexpr std::size_t outbox_piece = std::size_t{1} << 17U;

}  // namespace

OutOfDeviceMemory no_room(const std::string& full, const std::string& wanted) {
  return OutOfDeviceMemory{full + ": there is no room for " + wanted +
                           ". Launch fewer projectiles, fight a smaller batch, or use the simd back end"};
}

void* Link::allocate(std::size_t bytes, Side side) {
  finish();
  ++traffic.outgrown;
  if (void* memory = stream_.allocate(bytes, side)) return memory;
  throw no_room(
      side == Side::device ? "the GPU is out of memory" : "the GPU's driver is out of pinned memory",
      "another " + std::to_string((bytes + 999'999) / 1'000'000) + " MB");
}

void Link::fill(void* there, int byte, std::size_t bytes) {
  if (bytes == 0) return;
  post();
  busy_ = true;
  ++traffic.copies;
  stream_.fill(there, byte, bytes);
}

void Link::copy(void* to, const void* from, std::size_t bytes) {
  if (bytes == 0) return;
  post();
  busy_ = true;
  ++traffic.copies;
  stream_.copy(to, from, bytes);
}

void Link::post() {
  const Parcel parcel = std::exchange(parcel_, {});
  if (parcel.bytes == 0) return;
  busy_ = true;
  ++traffic.copies;
  stream_.copy(parcel.there, parcel.staged, parcel.bytes);
}

void Link::send(void* there, const void* here, std::size_t bytes, bool follows_on) {
  traffic.bytes_to_device += bytes;
  for (std::size_t sent = 0; sent < bytes;) {
    const std::size_t size = std::min(bytes - sent, greatest_outbox);
    if (const std::size_t wanted = outbox_used_ + size; wanted > outbox_.bytes()) {
      ++traffic.outgrown;
      finish();
      outbox_.hold<std::byte>(std::clamp(2 * wanted, least_outbox, greatest_outbox));
    }
    std::byte* staged = outbox_.hold<std::byte>(0) + outbox_used_;
    const std::byte* source = static_cast<const std::byte*>(here) + sent;
    tasks_.share((size + outbox_piece - 1) / outbox_piece, 1,
                 [&](std::uint32_t /*worker*/, std::uint32_t begin, std::uint32_t end) {
                   const std::size_t start = begin * outbox_piece;
                   std::memcpy(staged + start, source + start, std::min(end * outbox_piece, size) - start);
                 });
    std::byte* to = static_cast<std::byte*>(there) + sent;
    if (!follows_on || parcel_.bytes == 0) {
      post();
      parcel_ = {to, staged, 0};
    }
    parcel_.bytes += size;
    outbox_used_ += size;
    sent += size;
  }
}

void Link::fetch(void* here, const void* there, std::size_t bytes) {
  traffic.bytes_to_host += bytes;
  copy(here, there, bytes);
}

void Link::before_launch() {
  post();
  busy_ = true;
  ++traffic.launches;
}

void Link::finish() {
  post();
  if (!busy_) return;
  ++traffic.waits;
  traffic.waiting = true;
  const auto start = std::chrono::steady_clock::now();
  stream_.finish();
  traffic.seconds_waited += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  traffic.waiting = false;
  busy_ = false;
  outbox_used_ = 0;
}

}  // namespace volley::kernels
