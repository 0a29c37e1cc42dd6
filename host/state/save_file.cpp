#include "host/state/save_file.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <bit>
#include <cstring>

#include "host/state/declare.hpp"

namespace volley::state {
namespace {

static_assert(std::endian::native == std::endian::little,
              "A save's numbers are copied as they lie in memory.");

constexpr std::string_view signature = "VOLLEYSV";
constexpr std::uint32_t format_version = 1;
constexpr std::size_t length_at = signature.size() + sizeof format_version;
constexpr std::size_t header_size = length_at + sizeof(std::uint64_t);
constexpr std::size_t checksum_size = sizeof(std::uint32_t);

std::uint32_t checksum_of(std::span<const std::byte> bytes) {
  return static_cast<std::uint32_t>(
      crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size() - checksum_size));
}

std::span<const std::byte> take_bytes(std::span<const std::byte>& rest, std::uint64_t count) {
  require(count <= rest.size(), "a field runs past the end");
  const std::span<const std::byte> taken = rest.first(count);
  rest = rest.subspan(count);
  return taken;
}

template <class T>
T take_number(std::span<const std::byte>& rest) {
  T number{};
  std::memcpy(&number, take_bytes(rest, sizeof number).data(), sizeof number);
  return number;
}

std::string_view as_text(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Returns the records' bytes.
std::span<const std::byte> check_wrapping(std::span<const std::byte> bytes) {
  if (bytes.empty()) throw Fault("it is empty, and so not a Volley save");
  if (!signature.starts_with(as_text(bytes).substr(0, signature.size())))
    throw Fault("it is not a Volley save");
  if (bytes.size() < header_size + checksum_size) throw Fault("it is cut short, within its header");
  std::span<const std::byte> rest = bytes.subspan(signature.size());
  if (const auto version = take_number<std::uint32_t>(rest); version != format_version) {
    require(version > format_version, "its format is numbered 0");
    throw Fault(fmt::format("it is a save of format {}, from a newer Volley; this one reads format {}",
                            version, format_version));
  }
  const auto length = take_number<std::uint64_t>(rest);
  if (length > bytes.size())
    throw Fault(fmt::format("it is cut short: it has {} of its {} bytes", bytes.size(), length));
  require(length == bytes.size(), "there are bytes after its end");
  const std::span<const std::byte> records = take_bytes(rest, rest.size() - checksum_size);
  require(take_number<std::uint32_t>(rest) == checksum_of(bytes), "its checksum is wrong");
  return records;
}

}  // namespace

void seal(std::span<std::byte> bytes) {
  if (bytes.size() < header_size + checksum_size) return;
  const std::uint64_t length = bytes.size();
  std::memcpy(&bytes[length_at], &length, sizeof length);
  const std::uint32_t checksum = checksum_of(bytes);
  std::memcpy(bytes.last(checksum_size).data(), &checksum, checksum_size);
}

std::vector<std::byte> pack_records(std::span<const Record> records) {
  std::size_t size = header_size + checksum_size;
  for (const Record& record : records) size += record.name.size() + record.values.size() + 12;
  std::vector<std::byte> bytes(size);
  auto next = bytes.begin();
  const auto put_bytes = [&](const auto& items) {
    next = std::ranges::copy(std::as_bytes(std::span(items)), next).out;
  };
  const auto put_number = [&](auto number) { put_bytes(std::array{number}); };
  put_bytes(signature);
  put_number(format_version);
  put_number(std::uint64_t{0});
  for (const Record& record : records) {
    put_number(static_cast<std::uint16_t>(record.name.size()));
    put_bytes(record.name);
    put_number(record.type);
    put_number(record.width);
    put_number(std::uint64_t{record.values.size()});
    put_bytes(record.values);
  }
  seal(bytes);
  return bytes;
}

std::vector<Record> unpack_records(std::span<const std::byte> bytes) {
  std::vector<Record> records;
  for (std::span<const std::byte> rest = check_wrapping(bytes); !rest.empty();) {
    Record& record = records.emplace_back();
    const auto name_size = take_number<std::uint16_t>(rest);
    record.name = as_text(take_bytes(rest, name_size));
    record.type = take_number<char>(rest);
    record.width = take_number<std::uint8_t>(rest);
    const auto size = take_number<std::uint64_t>(rest);
    record.values = take_bytes(rest, size);
  }
  return records;
}

}  // namespace volley::state
