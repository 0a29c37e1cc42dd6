#pragma once

#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <vector>

namespace volley::record::store {

/// Makes the zlib streams that HDF5's deflate filter reads. The low bytes of positions are noise, on which
/// ISA-L is several times faster than zlib or libdeflate.
class Deflater {
 public:
  /// The result is valid until the next call.
  std::span<const std::uint8_t> pack(std::span<std::byte> plain) {
    // What does not shrink is stored, at 5 bytes for each 64 KB and 6 for the stream.
    packed_.resize(std::max(packed_.size(), plain.size() + plain.size() / 1024 + 1024));
    isal_zstream& stream = *stream_;
    isal_deflate_stateless_init(&stream);
    stream.level = 1;
    stream.level_buf = scratch_.data();
    stream.level_buf_size = static_cast<std::uint32_t>(scratch_.size());
    stream.gzip_flag = IGZIP_ZLIB;
    stream.end_of_stream = 1;
    stream.next_in = reinterpret_cast<std::uint8_t*>(plain.data());
    stream.avail_in = static_cast<std::uint32_t>(plain.size());
    stream.next_out = packed_.data();
    stream.avail_out = static_cast<std::uint32_t>(packed_.size());
    if (isal_deflate_stateless(&stream) != COMP_OK) throw std::runtime_error("cannot compress a chunk");
    return {packed_.data(), stream.total_out};
  }

 private:
  std::unique_ptr<isal_zstream> stream_ = std::make_unique<isal_zstream>();
  std::vector<std::uint8_t> scratch_ = std::vector<std::uint8_t>(ISAL_DEF_LVL1_SMALL);
  std::vector<std::uint8_t> packed_;
};

}  // namespace volley::record::store
