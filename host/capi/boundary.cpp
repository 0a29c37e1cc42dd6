#include "host/capi/boundary.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <new>
#include <span>
#include <string_view>

#include "host/capi/registry.hpp"
#include "kernels/backend.hpp"
#include "volley/error.hpp"

namespace volley::capi {
namespace {

/// A fixed buffer, so that reporting a failure cannot itself fail.
thread_local std::array<char, 4096> last_error{};

/// No definition will grow this large, so a greater `size` was never set.
constexpr std::size_t largest_definition = 1024;

volley_status keep_error(volley_status status, std::string_view message) {
  std::size_t kept = std::min(message.size(), last_error.size() - 1);
  const auto inside_character = [&] { return (static_cast<unsigned char>(message[kept]) & 0xC0U) == 0x80U; };
  while (kept > 0 && kept < message.size() && inside_character()) --kept;
  *std::copy_n(message.begin(), kept, last_error.begin()) = '\0';
  return status;
}

}  // namespace

volley_status report_exception() noexcept {
  try {
    throw;
  } catch (const Fault& fault) {
    return keep_error(fault.status, fault.what());
  } catch (const InputError& error) {
    return keep_error(VOLLEY_BAD_INPUT, error.what());
  } catch (const std::bad_alloc&) {
    return keep_error(VOLLEY_OUT_OF_MEMORY, "out of memory");
  } catch (const kernels::OutOfDeviceMemory& error) {
    return keep_error(VOLLEY_OUT_OF_MEMORY, error.what());
  } catch (const std::exception& error) {
    return keep_error(VOLLEY_FAILED, error.what());
  } catch (...) {
    return keep_error(VOLLEY_FAILED, "an unknown failure");
  }
}

void* fresh_handle() {
  static std::atomic<std::uintptr_t> issued = 0;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never followed.
  return reinterpret_cast<void*>(++issued * alignof(std::max_align_t));
}

void copy_definition(const void* given, void* copy, std::size_t first_size, std::size_t known_size) {
  std::size_t size = 0;
  std::memcpy(&size, given, sizeof size);
  if ((size < known_size && size != first_size) || size > largest_definition) {
    throw Fault(VOLLEY_BAD_ARGUMENT, "`def->size` is " + std::to_string(size) + ": set it to sizeof *def");
  }
  const auto unknown = std::span(static_cast<const char*>(given), size).subspan(std::min(size, known_size));
  if (std::any_of(unknown.begin(), unknown.end(), [](char byte) { return byte != 0; })) {
    throw Fault(VOLLEY_BAD_ARGUMENT, "`def` sets a member that is newer than Volley " VOLLEY_VERSION);
  }
  std::memcpy(copy, given, std::min(size, known_size));
}

}  // namespace volley::capi

const char* volley_last_error() { return volley::capi::last_error.data(); }

const char* volley_version() { return VOLLEY_VERSION; }
