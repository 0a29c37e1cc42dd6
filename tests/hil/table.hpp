// A live battle with no clock and no thread, which a test steps by hand.
#pragma once

#include "hil/session/controls.hpp"
#include "hil/session/topics.hpp"
#include "tests/hil/devices.hpp"

namespace volley::test {

class Table {
 public:
  explicit Table(const std::string& scenario) : battle(Scenario::parse(scenario), on("simd")) {}

  /// Returns the reason if the line is refused at once.
  std::string send(std::string_view line) { return controls.obey(hil::parse_line(line), now); }

  /// Stops early if the battle ends.
  void step(int ticks = 1) {
    for (int i = 0; i < ticks && !battle.done(); ++i) {
      now += std::chrono::milliseconds(33);
      dispatcher.before_step(now);
      battle.step();
      dispatcher.after_step();
      exchange.announce(observer.read_events());
      exchange.publish(observer.picture());
      events.insert(events.end(), battle.events().begin(), battle.events().end());
    }
  }

  [[nodiscard]] std::shared_ptr<const hil::Picture> picture() const { return exchange.picture(); }

  /// A topic's lines, each ended by a semicolon.
  [[nodiscard]] std::string lines(hil::Topic topic) const {
    std::string all;
    for (const std::string& line : describe(topic, *picture(), exchange.order_reports(battle.tick())))
      all += line + ';';
    return all;
  }

  /// Their texts, likewise.
  [[nodiscard]] std::string messages() const {
    std::string all;
    for (const hil::Message& message : *picture()->messages) all += message.text + ';';
    return all;
  }

  [[nodiscard]] std::ptrdiff_t count(EventKind kind) const {
    return std::ranges::count(events, kind, &Event::kind);
  }

  Battle battle;
  hil::Observer observer{battle, hil::briefing_for(battle.scenario())};
  hil::Exchange exchange{observer.picture(), {}};
  hil::Dispatcher dispatcher{battle, exchange, observer.team()};
  hil::Controls controls{exchange};
  hil::Time now{std::chrono::hours(1)};
  std::vector<Event> events;
};

}  // namespace volley::test
