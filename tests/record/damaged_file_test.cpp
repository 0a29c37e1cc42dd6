#include <random>

#include "host/record/recording.hpp"
#include "tests/record/recorded.hpp"

namespace volley::test {
namespace {

class DamagedFile : public testing::Test {
 protected:
  void SetUp() override {
    record_battle(Scenario::parse(short_raid), path_, {.frame_rate = 0.25});
    bytes_ = read_file(path_);
  }

  /// Every command that reads the file must refuse it, name it, and write nothing.
  void expect_refused(const std::string& cause) const {
    const std::string out = scratch_.path("out.h5");
    EXPECT_TRUE(fails_with(run_volley({"replay", path_}), 2, path_ + ": " + cause));
    EXPECT_TRUE(fails_with(run_volley({"repair", path_, "--out", out}), 2, path_ + ": " + cause));
    EXPECT_TRUE(fails_with(run_volley({"merge", path_, "--out", out}), 2, path_ + ": " + cause));
    EXPECT_FALSE(std::filesystem::exists(out));
  }

  /// Reads every part, and returns a digest of them.
  [[nodiscard]] std::string contents() const {
    const record::Recording recording(path_);
    std::ostringstream text;
    text << recording.info().scenario << recording.info().summary.state_hash << recording.commands().size();
    for (const Event& event : recording.events(0, 100'000))
      text << event.id << event.reason << event.position.x;
    for (const auto& status : recording.statuses()) text << status.lines[0];
    for (const auto& hashes : recording.hashes(0, 100'000)) text << hashes.events;
    for (std::size_t i = 0; i < recording.frames().size(); ++i) {
      for (const auto& shot : recording.frame(i).projectiles) text << shot.position.y;
    }
    return text.str();
  }

  Scratch scratch_;
  std::string path_ = scratch_.path("r.h5");
  std::string bytes_;
};

TEST_F(DamagedFile, TruncatedOnesAreNamedSo) {
  for (const std::size_t size : {std::size_t{5}, std::size_t{60}, bytes_.size() / 2, bytes_.size() - 1}) {
    scratch_.write("r.h5", bytes_.substr(0, size));
    expect_refused("the file is truncated");
  }
  scratch_.write("r.h5", "");
  expect_refused("the file is empty");
}

TEST_F(DamagedFile, ForeignAndMissingOnesAreNamedSo) {
  scratch_.write("r.h5", short_raid);
  expect_refused("not a Volley recording: it is not an HDF5 file");
  with_h5py(path_, "f['events'] = [1, 2]\nf.attrs['format'] = 'other'", "w");
  expect_refused("not a Volley recording: it is an HDF5 file from another program");
  std::filesystem::remove(path_);
  expect_refused("cannot read: No such file");
}

TEST_F(DamagedFile, ANewerVersionIsNamedSo) {
  with_h5py(path_, "f.attrs['format_version'] = 2", "r+");
  expect_refused("the file has format version 2, from a newer Volley");
}

TEST_F(DamagedFile, NumbersThatIndexNothingAreRefused) {
  with_h5py(path_, "f['events/weapon'][0] = 9999", "r+");
  EXPECT_THROW(static_cast<void>(contents()), InputError);
  scratch_.write("r.h5", bytes_);
  with_h5py(path_, "f['frames/projectiles_end'][1] = 2**60", "r+");
  EXPECT_THROW(static_cast<void>(contents()), InputError);
}

TEST_F(DamagedFile, AFlippedBitIsRefusedOrHarmlessNeverMisread) {
  const std::string sound = contents();
  std::mt19937 random(1);
  int refused = 0;
  for (int trial = 0; trial < 60; ++trial) {
    std::string bytes = bytes_;
    const std::size_t place = random() % bytes.size();
    bytes[place] = static_cast<char>(bytes[place] ^ (1 << random() % 8));
    scratch_.write("r.h5", bytes);
    try {
      EXPECT_TRUE(contents() == sound) << "byte " << place;
    } catch (const InputError&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 20);
}

}  // namespace
}  // namespace volley::test
