#include <fmt/core.h>
#include <png.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <new>

#include "host/scenario/heightmap.hpp"

namespace volley::scenario {
namespace {

/// libpng leaves a failed call by longjmp, so all that needs destroying lives here, outside the frames it
/// skips.
class PngDecoder {
 public:
  explicit PngDecoder(std::string_view bytes) : unread_(bytes) {
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {});
    info_ = png_create_info_struct(png_);
    if (info_ == nullptr) {
      png_destroy_read_struct(&png_, nullptr, nullptr);
      throw std::bad_alloc();
    }
    png_set_read_fn(png_, this, on_read);
  }
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  bool read_header() {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    // Gamma, colour profiles and text say nothing about heights.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png_, info_);
    width = png_get_image_width(png_, info_);
    height = png_get_image_height(png_, info_);
    colour_type = png_get_color_type(png_, info_);
    return true;
  }

  /// Fills `samples` with two bytes for each pixel of a grey image, the upper one first.
  bool read_samples() {
    samples.resize(std::size_t{2} * width * height);
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    png_set_expand_16(png_);
    png_set_strip_alpha(png_);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    if (png_get_rowbytes(png_, info_) != std::size_t{2} * width) png_error(png_, "unexpected row length");
    for (int pass = 0; pass < passes; ++pass) {
      for (std::size_t row = 0; row < height; ++row) png_read_row(png_, &samples[row * 2 * width], nullptr);
    }
    png_read_end(png_, nullptr);
    return true;
  }

  png_uint_32 width = 0;
  png_uint_32 height = 0;
  int colour_type = 0;
  std::vector<png_byte> samples;
  std::array<char, 200> fault{};

 private:
  static void on_error(png_structp png, png_const_charp message) {
    auto& self = *static_cast<PngDecoder*>(png_get_error_ptr(png));
    std::snprintf(self.fault.data(), self.fault.size(), "%s", message);
    png_longjmp(png, 1);
  }

  static void on_read(png_structp png, png_bytep into, std::size_t count) {
    auto& self = *static_cast<PngDecoder*>(png_get_io_ptr(png));
    if (count > self.unread_.size()) png_error(png, "the file is truncated");
    std::memcpy(into, self.unread_.data(), count);
    self.unread_.remove_prefix(count);
  }

  std::string_view unread_;
  png_structp png_ = nullptr;
  png_infop info_ = nullptr;
};

}  // namespace

Terrain read_png_grid(std::string_view bytes, const Where& file) {
  PngDecoder image(bytes);
  if (!image.read_header()) file.fail(fmt::format("not a sound PNG image: {}", image.fault.data()));
  if ((image.colour_type & PNG_COLOR_MASK_COLOR) != 0) {
    file.fail(fmt::format("it is a {} image, but a heightmap must be grey; save it as 8- or 16-bit greyscale",
                          image.colour_type == PNG_COLOR_TYPE_PALETTE ? "palette" : "colour (RGB)"));
  }
  check_grid_size(image.width, image.height, file);
  if (!image.read_samples()) file.fail(fmt::format("not a sound PNG image: {}", image.fault.data()));

  Terrain grid{static_cast<int>(image.width), static_cast<int>(image.height), {}};
  grid.heights.resize(image.samples.size() / 2);
  for (std::size_t i = 0; i < grid.heights.size(); ++i) {
    grid.heights[i] = static_cast<float>(image.samples[2 * i] * 256 + image.samples[2 * i + 1]);
  }
  return grid;
}

}  // namespace volley::scenario
