#include "hil/live.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "hil/joysticks/joystick_map.hpp"

namespace volley::hil {
namespace {

constexpr std::chrono::milliseconds longest_sleep{50};

}  // namespace

Live::Live(Battle& battle, const LiveOptions& options)
    : battle_(battle),
      observer_(battle, options.briefing),
      exchange_(observer_.picture(), options.pace),
      clock_(battle.scenario().tick_rate(), options.pace.speed),
      dispatcher_(battle, exchange_, observer_.team()) {
  open_links(options);
}

void Live::open_links(const LiveOptions& options) {
  const Access& access = options.access;
  check_access(access);
  std::vector<JoystickMap> maps(options.joysticks.size());
  std::transform(options.joysticks.begin(), options.joysticks.end(), maps.begin(), load_joystick_map);
  if (!maps.empty()) links_.push_back(open_joysticks(exchange_, maps, options.log));
  for (const std::string& path : options.serial) links_.push_back(open_serial(exchange_, path, options.log));
  if (options.udp) {
    udp_port_ = links_.emplace_back(open_udp(exchange_, access, *options.udp))->port();
    options.log(fmt::format("udp: listening on {}", endpoint_text(access.address, udp_port_)));
  }
  if (options.web) {
    web_port_ =
        links_
            .emplace_back(open_console(exchange_, battle_.scenario(), options.briefing, access, *options.web))
            ->port();
    options.log(fmt::format("web: http://{}/{}", endpoint_text(access.address, web_port_),
                            access.token.empty() ? "" : "?token=TOKEN"));
  }
}

void Live::run(const std::function<void()>& after_step, const std::function<bool()>& stop) {
  clock_.restart(Clock::now());
  Time next_picture;
  bool was_paused = false;
  while (!battle_.done() && !stop()) {
    const Pace pace = exchange_.pace();
    const Time now = Clock::now();
    exchange_.beat(now);
    if (std::exchange(was_paused, pace.paused)) clock_.restart(now);
    clock_.set_speed(pace.speed, now);
    const bool due = pace.paused ? pace.steps > 0 : now >= clock_.due();
    if (due) {
      if (pace.paused) {
        exchange_.step_taken();
      } else {
        clock_.start_tick(now);
      }
      tick();
      after_step();
    }
    // The links look no more often than this, so more pictures would be wasted.
    if (now >= next_picture) {
      show(pace);
      next_picture = now + link_beat;
    }
    if (!due)
      exchange_.wait(pace, pace.paused ? now + link_beat : std::min(clock_.due(), now + longest_sleep));
  }
  show(exchange_.pace());
}

void Live::tick() {
  dispatcher_.before_step(Clock::now());
  battle_.step();
  dispatcher_.after_step();
  exchange_.announce(observer_.read_events());
}

/// Publishes a picture, unless the last is still true.
void Live::show(const Pace& pace) {
  const std::shared_ptr<const Picture> last = exchange_.picture();
  if (last->tick == battle_.tick() && last->speed == pace.speed && last->paused == pace.paused) return;
  Picture picture = observer_.picture();
  picture.speed = pace.speed;
  picture.paused = pace.paused;
  exchange_.publish(std::move(picture));
}

LiveReport Live::report() const { return {clock_.lateness(), clock_.slips(), exchange_.dropped()}; }

}  // namespace volley::hil
