// Prints what must be the same on every platform.
//   platform_battles fight FOLDER SCENARIO...   fights each, and leaves a save from its midst in FOLDER
//   platform_battles resume SAVE...             finishes each
#include <cinttypes>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <volley/battle.hpp>

namespace {

namespace fs = std::filesystem;

void print_hash(const fs::path& file, const char* what, std::uint64_t hash) {
  std::printf("%s %s %016" PRIx64 "\n", file.stem().string().c_str(), what, hash);
}

void fight(const fs::path& file, const fs::path& folder) {
  const volley::Scenario scenario = volley::Scenario::load(file.string());
  print_hash(file, "rules", scenario.rules_hash());
  volley::Battle battle(scenario);
  // A battle may be won before half its time is up, so the save is the last of a series.
  std::vector<std::byte> save = battle.save();
  while (!battle.done()) {
    battle.step();
    if (battle.tick() % std::max(1U, scenario.ticks() / 8) != 0 || battle.done()) continue;
    print_hash(file, "meanwhile", battle.state_hash());
    if (battle.tick() <= scenario.ticks() / 2) save = battle.save();
  }
  print_hash(file, "end", battle.state_hash());

  std::ofstream out((folder / file.stem()).concat(".vsave"), std::ios::binary);
  out.exceptions(std::ios::failbit | std::ios::badbit);
  out.write(reinterpret_cast<const char*>(save.data()), static_cast<std::streamsize>(save.size()));
  out.close();
}

void resume(const fs::path& file) {
  std::vector<std::byte> save(fs::file_size(file));
  std::ifstream(file, std::ios::binary)
      .read(reinterpret_cast<char*>(save.data()), static_cast<std::streamsize>(save.size()));
  volley::Battle battle = volley::Battle::load(save, {}, file.string());
  while (!battle.done()) battle.step();
  print_hash(file, "end", battle.state_hash());
}

/// An exception keeps its type on the way out of the library, and a path is UTF-8 even on Windows.
void check_boundary(const fs::path& folder) {
  const fs::path file = folder / u8"\u0431\u00e4d.toml";
  std::ofstream(file) << "duration = \"long\"\n";
  try {
    volley::Scenario::load(file.string());
  } catch (const volley::InputError& error) {
    if (std::string_view(error.what()).find("duration") != std::string_view::npos) return;
    throw;
  }
  throw std::runtime_error("a faulty scenario was accepted");
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() > 2 && words[0] == "fight") {
    check_boundary(words[1]);
    for (const std::string& file : std::span(words).subspan(2)) fight(file, words[1]);
  } else if (words.size() > 1 && words[0] == "resume") {
    for (const std::string& file : std::span(words).subspan(1)) resume(file);
  } else {
    throw std::runtime_error("usage: platform_battles fight FOLDER SCENARIO... | resume SAVE...");
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
