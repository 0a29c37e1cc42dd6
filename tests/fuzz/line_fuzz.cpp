// libFuzzer entry for the bridge's line splitter and parser. It needs only hil/protocol/line.cpp.
#include <cmath>
#include <cstdlib>

#include "hil/protocol/line.hpp"

namespace {

void must_hold(bool truth) {
  if (!truth) std::abort();
}

void check_request(const volley::hil::Request& request) {
  using namespace volley::hil;
  const volley::Command& command = request.command;
  must_hold(std::isfinite(request.number) && std::abs(command.heading.value_or(0)) <= 360);
  for (const float axis : {command.forward, command.sideways, command.climb, command.turn}) {
    must_hold(std::abs(axis) <= 1);
  }
  // No line may name a team, or reach the actions that are meant for an embedding game.
  must_hold(command.team.empty());
  using enum volley::Action;
  for (const auto barred : {destroy, spawn, place, fire, remove, set, tune})
    must_hold(command.action != barred);
  // Only ATTACK names a target, and it gives that to a unit.
  must_hold(command.target.empty() || (command.action == attack && !command.unit.empty()));
  if (request.verb == Verb::bad) must_hold(as_line("ERR " + request.text) == "ERR " + request.text + '\n');
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace volley::hil;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  check_request(parse_line(bytes));
  must_hold(as_line(bytes).size() < 60 && as_word(bytes).size() <= longest_word);

  // Where a read happens to end makes no difference to the lines.
  const std::size_t cut = size == 0 ? 0 : data[0] % size;
  LineSplitter splitter;
  std::vector<std::string> lines = splitter.feed(bytes.substr(0, cut));
  for (std::string& line : splitter.feed(bytes.substr(cut))) lines.push_back(std::move(line));
  must_hold(lines == LineSplitter().feed(bytes));
  for (const std::string& line : lines) {
    must_hold(line.size() <= longest_line_in + 1);
    check_request(parse_line(line));
  }
  return 0;
}
