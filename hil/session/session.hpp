#pragma once

#include <array>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "hil/session/controls.hpp"

namespace volley::hil {

/// One device's conversation, whatever carries it. Use it from one thread. Lines wait here until the link
/// takes them: replies go first, and what has grown old or does not fit is dropped and counted.
class Session {
 public:
  static constexpr std::size_t most_queued = 256;
  static constexpr std::chrono::seconds stale_after{1};
  static constexpr std::chrono::seconds refresh_every{2};
  /// The most bytes in one write, so that a reply never waits long behind a stream.
  static constexpr std::size_t batch_bytes = 512;

  explicit Session(Exchange& exchange) : exchange_(exchange), controls_(exchange) {}

  void handle(const Request& request, Time now);
  /// Queues what the subscriptions have due. Call it often.
  void update(Time now);
  /// Queues every subscription's last state, then END.
  void finish(Time now);
  /// Whole lines to send, up to `batch_bytes`.
  std::string take();
  /// Makes every subscription due, and skips the events that have already happened.
  void start_afresh();
  /// The device is gone. Nothing more is sent until the next HELLO, and no switch changes.
  void hang_up();

 private:
  struct Subscription {
    Seconds interval;
    std::optional<Time> sent;
    std::vector<std::string> lines;  ///< As last sent.
  };
  struct Queued {
    std::string line;
    Time since;
    std::optional<Topic> topic;
  };

  void refresh();
  void greet(const std::string& name, Time now);
  void subscribe(const Request& request, Time now);
  void refuse(std::string_view reason, Time now);
  void reply(std::string_view text, Time now) { push(replies_, {as_line(text), now}); }
  void push(std::deque<Queued>& queue, Queued line);
  [[nodiscard]] std::vector<std::string> lines_of(Topic topic, const Picture& picture) const;
  void update_topic(Topic topic, const Picture& picture, Time now);
  std::optional<Subscription>& subscription(Topic topic) {
    return subscriptions_[static_cast<std::size_t>(topic)];
  }

  Exchange& exchange_;
  Controls controls_;
  bool greeted_ = false;
  std::string name_;
  std::array<std::optional<Subscription>, topic_count> subscriptions_;
  std::uint64_t next_notice_ = 0;
  std::deque<Queued> replies_;
  std::deque<Queued> stream_;
  Allowance answers_{200, 200};  ///< Bounds the work that a flood of bad lines or of SUB can cause.
};

}  // namespace volley::hil
