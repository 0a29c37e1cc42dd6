#include <png.h>

#include <random>

#include "tests/scenario/reading.hpp"

namespace volley::test {
namespace {

using Heights = std::vector<float>;

Terrain terrain_of(const std::string& name, const std::string& bytes, const std::string& keys = "") {
  const Scratch folder;
  folder.write(name, bytes);
  return Scenario::load(
             folder.write("s.toml", "duration = 1\n[world.heightmap]\nfile = '" + name + "'\n" + keys))
      .terrain();
}

testing::AssertionResult map_refused(const std::string& name, const std::string& bytes,
                                     const std::string& keys, std::initializer_list<std::string> parts) {
  return refused([&] { terrain_of(name, bytes, keys); }, parts);
}

/// A grey image that claims a strong gamma. `samples` are in rows from the top.
std::string grey_png(int columns, int bits, bool interlaced, const std::vector<unsigned>& samples) {
  std::string file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp writer, png_bytep bytes, std::size_t count) {
    static_cast<std::string*>(png_get_io_ptr(writer))->append(bytes, bytes + count);
  };
  png_set_write_fn(png, &file, append, [](png_structp) {});
  const std::size_t rows = samples.size() / columns;
  png_set_IHDR(png, info, columns, rows, bits, PNG_COLOR_TYPE_GRAY,
               interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE, 0, 0);
  png_set_gAMA(png, info, 0.45);
  std::vector<png_byte> bytes;
  for (const unsigned sample : samples) {
    if (bits == 16) bytes.push_back(static_cast<png_byte>(sample >> 8U));
    bytes.push_back(static_cast<png_byte>(sample));
  }
  std::vector<png_bytep> row_starts(rows);
  for (std::size_t row = 0; row < rows; ++row) row_starts[row] = &bytes[row * bytes.size() / rows];
  png_set_rows(png, info, row_starts.data());
  png_write_png(png, info, PNG_TRANSFORM_PACKING, nullptr);
  png_destroy_write_struct(&png, &info);
  return file;
}

constexpr const char* grid_header =
    "ncols 3\nnrows 2\nxllcorner 200000\nyllcorner 0\ncellsize 30\nNODATA_value -99\n";

}  // namespace

TEST(Png, KeepsEveryBitWithNoGammaOverAFractionalNegativeRange) {
  std::mt19937 random(3);
  for (const int bits : {4, 8, 16}) {
    const unsigned white = (1U << bits) - 1;
    std::vector<unsigned> samples(std::size_t{11} * 9);
    for (unsigned& sample : samples) sample = random() & white;
    for (const bool interlaced : {false, true}) {
      const Terrain terrain =
          terrain_of("a.PNG", grey_png(11, bits, interlaced, samples), "low = -12.5\nhigh = 0.75");
      ASSERT_EQ(terrain.columns, 11);
      ASSERT_EQ(terrain.rows, 9);
      for (std::size_t i = 0; i < samples.size(); ++i) {
        // One step of 16 bits is 0.0002 here.
        ASSERT_NEAR(terrain.heights[(8 - i / 11) * 11 + i % 11], -12.5 + 13.25 * samples[i] / white, 2e-6);
      }
    }
  }
}

TEST(Png, EveryTruncationAndFlippedByteIsRefusedOrHarmless) {
  const std::string file = grey_png(2, 16, true, {1, 2, 3, 65535});
  const Heights sound = terrain_of("a.png", file).heights;
  EXPECT_EQ(sound[1], 100);
  for (std::size_t at = 0; at < file.size(); ++at) {
    EXPECT_TRUE(map_refused("a.png", file.substr(0, at), "", {"a.png", "truncated"})) << at;
    std::string damaged = file;
    damaged[at] = static_cast<char>(damaged[at] ^ 0x10);
    if (!map_refused("a.png", damaged, "", {"a.png"})) {
      EXPECT_EQ(terrain_of("a.png", damaged).heights, sound) << at;
    }
  }
}

TEST(Png, SizeAndRangeAreChecked) {
  EXPECT_TRUE(
      map_refused("a.png", grey_png(9000, 8, false, std::vector<unsigned>(18000)), "", {"9000 x 2", "8193"}));
  EXPECT_TRUE(map_refused("a.png", grey_png(1, 8, false, {0, 0}), "", {"1 x 2"}));
  EXPECT_TRUE(
      map_refused("a.png", grey_png(2, 8, false, {0, 0, 0, 0}), "low = 5\nhigh = 4", {"s.toml:5", "below"}));
  EXPECT_TRUE(
      map_refused("a.png", grey_png(2, 8, false, {0, 0, 0, 0}), "columns = 3", {"s.toml:4", "2 x 2"}));
}

TEST(Png, EachImageOfThePngSuiteLoadsOrIsRefusedByName) {
  const std::string folder = shared_path("data/pngsuite");
  if (folder.empty()) GTEST_SKIP() << "../shared/data/pngsuite is absent";
  const auto load = [&](const std::string& name) {
    return terrain_of(name, read_file(folder + "/" + name), "high = 65535").heights;
  };
  EXPECT_TRUE(refused([&] { load("basn2c08.png"); }, {"basn2c08.png", "colour", "grey"}));
  EXPECT_TRUE(refused([&] { load("basn3p08.png"); }, {"basn3p08.png", "palette", "grey"}));
  // Sums of each sample times its place from 1, with the bottom row first, by an independent decoder.
  for (const auto& [name, expected] :
       {std::pair("basn0g08.png", 17179408122.0), std::pair("basn0g16.png", 19242921454.0),
        std::pair("basn4a16.png", 17037000600.0), std::pair("ibasn0g08.png", 17179408122.0),
        std::pair("ibasn0g16.png", 19242921454.0)}) {
    const Heights heights = load(name);
    double sum = 0;
    for (std::size_t i = 0; i < heights.size(); ++i) sum += heights[i] * static_cast<double>(i + 1);
    EXPECT_EQ(sum, expected) << name;
  }
}

TEST(Raw, FollowsTheStatedByteAndRowOrder) {
  const std::string bytes("\1\0\2\0\3\0\4\0\5\0\xFF\xFE", 12);
  const std::string size = "columns = 3\nrows = 2\nhigh = 65535\n";
  EXPECT_EQ(terrain_of("a.r16", bytes, size + "byte_order = 'little'\nrow_order = 'south_first'").heights,
            (Heights{1, 2, 3, 4, 5, 0xFEFF}));
  EXPECT_EQ(terrain_of("a.RAW", bytes, size + "byte_order = 'big'\nrow_order = 'north_first'").heights,
            (Heights{1024, 1280, 0xFFFE, 256, 512, 768}));
  EXPECT_EQ(
      terrain_of("a.bin", "\1\2\3\xFF",
                 "format = 'raw'\nbits = 8\ncolumns = 2\nrows = 2\nhigh = 255\nrow_order = 'south_first'")
          .heights,
      (Heights{1, 2, 3, 255}));
}

TEST(Raw, AsksForWhatItCannotKnow) {
  const std::string bytes(50, 'x');
  EXPECT_TRUE(
      map_refused("a.r16", bytes, "", {"s.toml:2", "columns, rows, byte_order", "row_order", "5 x 5"}));
  EXPECT_TRUE(map_refused("a.r16", bytes,
                          "columns = 4\nrows = 4\nbyte_order = 'big'\nrow_order = 'north_first'",
                          {"s.toml:4", "take 32 bytes", "has 50", "5 x 5"}));
  EXPECT_TRUE(map_refused("a.r16", bytes, "bits = 12", {"8 or 16"}));
  EXPECT_TRUE(map_refused("a.tif", bytes, "", {"s.toml:3", "not a PNG image or an ESRI"}));
}

TEST(Esri, ReadsAsToolsSaveIt) {
  for (const std::string& text :
       {grid_header + std::string("1 2.5 -3\n4 5 6\n"),
        std::string("\xEF\xBB\xBFNCOLS\t3\r\nNROWS  2\r\nXLLCENTER 2e5\r\nYLLCENTER -1\r\nCELLSIZE 1\r\n "
                    "1\r\n+2.5 -3 4 5\r\n\r\n6"),
        std::string("nRows 2.0 nCols\n3 dx 1 dy 2 1 25E-1 -3.0 4. 5 6")}) {
    const Terrain terrain = terrain_of("grid.txt", text);
    EXPECT_EQ(terrain.columns, 3);
    EXPECT_EQ(terrain.heights, (Heights{4, 5, 6, 1, 2.5, -3}));
  }
}

TEST(Esri, FillsNodataAndScales) {
  const std::string text = grid_header + std::string("10 -99 30\n50 NaN -99.0\n");
  EXPECT_EQ(terrain_of("a.asc", text).heights, (Heights{50, 10, 10, 10, 10, 30}));
  EXPECT_EQ(terrain_of("a.asc", text, "scale = 0.5\nnodata = -1").heights, (Heights{25, -1, -1, 5, -1, 15}));
  EXPECT_EQ(terrain_of("a.asc", text, "low = -2\nhigh = 2").heights, (Heights{2, -2, -2, -2, -2, 0}));
  EXPECT_EQ(terrain_of("a.asc", "ncols 2 nrows 2 -9999 1 1 1").heights, (Heights{1, 1, 1, 1}));
  EXPECT_EQ(
      terrain_of("a.asc", "ncols 2 nrows 2 nodata_value -3.4028234663852886e+38 -3.402823e38 1 1 1").heights,
      (Heights{1, 1, 1, 1}));
}

TEST(Esri, KnowsAMarkerThatGdalSpellsTwoWays) {
  const std::string header = "ncols 2 nrows 2 NODATA_value -9999.8999999999996362 ";
  EXPECT_EQ(terrain_of("a.asc", header + "-9999.900390625 1 -9999.9 2").heights, (Heights{1, 2, 1, 1}));
  EXPECT_EQ(terrain_of("a.asc", header + "-9999.5 1 1 2").heights, (Heights{1, 2, -9999.5, 1}));
}

TEST(Esri, FaultsNameTheirLine) {
  const std::string header = grid_header;
  EXPECT_TRUE(map_refused("a.asc", header + "1 2 3\n4 5\n", "", {"a.asc:8", "after 5 of its 3 x 2"}));
  EXPECT_TRUE(map_refused("a.asc", header + "1 2 3\n4 5 6\n7", "", {"a.asc:9", "follows the last"}));
  EXPECT_TRUE(map_refused("a.asc", header + "1 2 3\n4,5 5 6", "", {"a.asc:8", "'4,5'", "with a point"}));
  EXPECT_TRUE(map_refused("a.asc", header + "1 2 inf 4 5 6", "", {"a.asc:7", "not a height"}));
  EXPECT_TRUE(map_refused("a.asc", header + "1 2 1e6 4 5 6", "", {"a.asc", "not within"}));
  EXPECT_TRUE(map_refused("a.asc", header + "-99 -99 -99 -99 -99 -99", "", {"every cell is NODATA"}));
  EXPECT_TRUE(map_refused("a.asc", header + "1 2 3 4 5 6", "low = 0", {"both `low` and `high`"}));
  EXPECT_TRUE(map_refused("a.asc", "ncols 2\nnrow 2", "", {"a.asc:2", "did you mean 'nrows'"}));
  EXPECT_TRUE(map_refused("a.asc", "ncols 2\n1 2", "", {"must give nrows"}));
  EXPECT_TRUE(map_refused("a.asc", "ncols 2000000000 nrows 2000000000 1", "", {"8193"}));
  EXPECT_TRUE(map_refused("a.asc", "ncols nan nrows 2 1", "", {"whole number"}));
}

TEST(Heightmap, IsFoundFromTheFileThatNamesIt) {
  const Scratch folder;
  folder.write("maps/a.asc", "ncols 2 nrows 2 1 1 1 1");
  folder.write("b.asc", "ncols 2 nrows 2 2 2 2 2");
  folder.write("maps/world.toml", "\nworld.heightmap = 'a.asc'");
  const std::string path = folder.write("s.toml", "duration = 1\ninclude = 'maps/world.toml'");
  EXPECT_EQ(Scenario::load(path).terrain().heights[0], 1);
  EXPECT_EQ(Scenario::load(path, {"world.heightmap.scale=3"}).terrain().heights[0], 3);
  EXPECT_EQ(Scenario::load(path, {"world.heightmap=b.asc"}).terrain().heights[0], 2);
  EXPECT_EQ(Scenario::load(path, {"world.heightmap=false"}).terrain().columns, 0);
  std::filesystem::remove(folder.path("maps/a.asc"));
  EXPECT_TRUE(file_refused(path, {"world.toml:2", "a.asc", "No such file"}));
}

TEST(Heightmap, TheExampleCoastHasItsSeaInTheEast) {
  const Terrain coast = terrain_of("coast.asc", read_file(VOLLEY_SOURCE_DIR "/scenarios/maps/coast.asc"));
  for (std::size_t row = 0; row < 65; ++row) {
    EXPECT_GT(coast.heights[row * 65], 0);
    EXPECT_LT(coast.heights[row * 65 + 64], 0);
  }
}

}  // namespace volley::test
