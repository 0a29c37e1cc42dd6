#include "host/cli/save_output.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "host/scenario/model.hpp"

namespace volley::cli {
namespace {

std::optional<std::uint32_t> tick_to_save(std::optional<double> seconds, const Battle& battle) {
  if (!seconds) return std::nullopt;
  const Scenario& scenario = battle.scenario();
  const std::uint32_t tick = scenario.model().tick_at(*seconds);
  if (tick > scenario.ticks()) {
    throw InputError(
        fmt::format("--save-at {} is past the battle's end, at {} s", *seconds, scenario.duration()));
  }
  if (tick < battle.tick()) {
    throw InputError(
        fmt::format("--save-at {} has passed: times count from the battle's start, and it resumes at {:g} s",
                    *seconds, battle.time()));
  }
  return tick;
}

}  // namespace

SaveOutput::SaveOutput(const std::string& path, std::optional<double> seconds, const Battle& battle)
    : battle_(battle), tick_(tick_to_save(seconds, battle)), file_(path) {}

void SaveOutput::write_if_due() {
  if (!written_at_ && (battle_.tick() == tick_ || battle_.done())) write();
}

void SaveOutput::write_if_stopped() {
  std::error_code error;
  if (!written_at_ && !tick_ && (file_.is_stream() || !std::filesystem::exists(path(), error))) write();
}

void SaveOutput::write() {
  const std::vector<std::byte> bytes = battle_.save();
  file_.write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  file_.commit();
  written_at_ = battle_.time();
}

}  // namespace volley::cli
