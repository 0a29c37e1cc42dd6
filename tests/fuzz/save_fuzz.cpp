// A save whose checksum is right and whose contents are not. The input is a list of changes to a sound save.
// Whatever loads must then be able to run.
#include <fuzzer/FuzzedDataProvider.h>

#include <cstdlib>
#include <cstring>

#include "host/battle/saves.hpp"
#include "host/state/save_file.hpp"
#include "tests/support/busy_battle.hpp"

namespace {

using namespace volley;

const EngineOptions quiet{.backend = "scalar", .threads = 1};

const Scenario& busy_scenario() {
  static const Scenario scenario = Scenario::parse(test::busy_battle);
  return scenario;
}

/// The scenario is left out, since it has fuzzers of its own and is slow to read.
std::vector<std::byte> sound_save() {
  Battle battle(busy_scenario(), quiet);
  // The next tick but one has a scan.
  while (battle.tick() < 599) battle.step();
  battle::SaveContents contents = battle::read_save(battle.save());
  contents.scenario.clear();
  return battle::write_save(contents);
}

void tamper(std::vector<std::byte>& bytes, FuzzedDataProvider& input) {
  const std::vector<state::Record> records = state::unpack_records(bytes);
  while (input.remaining_bytes() > 0) {
    const state::Record& record = records[input.ConsumeIntegralInRange<std::size_t>(0, records.size() - 1)];
    // Now and then the change falls on the record's name or size.
    const bool on_header = input.ConsumeIntegral<std::uint8_t>() == 0xFF;
    const std::span<const std::byte> part =
        on_header ? std::span(record.values.data() - 12, 12) : record.values;
    if (part.empty()) continue;
    const std::size_t width = on_header ? 1 : record.width;
    const std::size_t place = input.ConsumeIntegralInRange<std::size_t>(0, part.size() / width - 1) * width;
    std::uint64_t value = input.ConsumeBool() ? input.ConsumeIntegral<std::uint64_t>()
                                              : input.ConsumeIntegral<std::uint8_t>() % 32;
    std::memcpy(bytes.data() + (part.data() - bytes.data()) + place, &value, width);
  }
  state::seal(bytes);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const std::vector<std::byte> sound = sound_save();
  std::vector<std::byte> bytes = sound;
  FuzzedDataProvider input(data, std::min<std::size_t>(size, 48));
  tamper(bytes, input);
  const Run run{busy_scenario(), busy_scenario().seed()};
  battle::Engine engine({&run, 1}, quiet);
  try {
    (void)state::unpack_records(std::as_bytes(std::span(data, size)));
  } catch (const state::Fault&) {  // NOLINT(bugprone-empty-catch): raw input need only be refused cleanly.
  }
  try {
    battle::SaveContents contents = battle::read_save(bytes);
    engine.adopt(std::move(contents.world), contents.projectiles);
  } catch (const state::Fault&) {
    if (size == 0) std::abort();
    return 0;
  }
  for (int tick = 0; tick < 17; ++tick) engine.step();
  (void)engine.network(0, 0);
  (void)engine.summary(0);
  return 0;
}
