#include "hil/session/session.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "hil/session/topics.hpp"

namespace volley::hil {

void Session::handle(const Request& request, Time now) {
  if (request.verb == Verb::nothing) return;
  if (request.verb == Verb::bad) {
    refuse(request.text, now);
  } else if (request.verb == Verb::hello) {
    greet(request.text, now);
  } else if (!greeted_) {
    refuse("HELLO first", now);
  } else if (request.verb == Verb::bye) {
    hang_up();
    subscriptions_ = {};
  } else if (request.verb == Verb::ping) {
    reply(fmt::format("PONG {}", exchange_.picture()->tick), now);
  } else if (request.verb == Verb::subscribe) {
    subscribe(request, now);
  } else if (request.verb == Verb::unsubscribe) {
    subscription(request.topic).reset();
  } else if (const std::string fault = controls_.obey(request, now); !fault.empty()) {
    refuse(fault, now);
  }
}

// A board that greets again has lost its state, so it gets everything afresh.
void Session::greet(const std::string& name, Time now) {
  if (name != name_) subscriptions_ = {};
  name_ = name;
  greeted_ = true;
  start_afresh();
  reply(fmt::format("WELCOME {}", protocol_version), now);
}

void Session::subscribe(const Request& request, Time now) {
  Subscription& made = subscription(request.topic).emplace(Subscription{Seconds(1 / request.number)});
  if (!answers_.spend(now)) return;  // The next update will send it.
  // The answer overtakes the stream, so older lines of the topic must not follow it.
  made.lines = lines_of(request.topic, *exchange_.picture());
  made.sent = now;
  std::erase_if(stream_, [&](const Queued& queued) { return queued.topic == request.topic; });
  for (const std::string& line : made.lines) reply(line, now);
}

void Session::refuse(std::string_view reason, Time now) {
  if (answers_.spend(now)) {
    reply(fmt::format("ERR {}", reason), now);
  } else {
    exchange_.count_dropped(1);
  }
}

void Session::push(std::deque<Queued>& queue, Queued line) {
  queue.push_back(std::move(line));
  if (queue.size() <= most_queued) return;
  queue.pop_front();
  exchange_.count_dropped(1);
}

void Session::update(Time now) {
  if (!greeted_) return;
  for (std::deque<Queued>* queue : {&replies_, &stream_}) {
    exchange_.count_dropped(
        std::erase_if(*queue, [&](const Queued& queued) { return now - queued.since > stale_after; }));
  }
  // The picture is taken first, so that the notices of its tick are never sent after it.
  const std::shared_ptr<const Picture> picture = exchange_.picture();
  for (const Notice& notice : exchange_.notices_from(next_notice_)) {
    if (notice.only_for == controls_.device()) reply(notice.text, now);
    if (notice.only_for == 0 && subscription(notice.topic)) push(stream_, {as_line(notice.text), now});
  }
  for (std::size_t i = 0; i < topic_count; ++i) {
    if (subscriptions_[i]) update_topic(static_cast<Topic>(i), *picture, now);
  }
}

std::vector<std::string> Session::lines_of(Topic topic, const Picture& picture) const {
  if (topic == Topic::orders) return describe(topic, picture, exchange_.order_reports(picture.tick));
  return describe(topic, picture);
}

void Session::update_topic(Topic topic, const Picture& picture, Time now) {
  Subscription& wanted = *subscription(topic);
  if (wanted.sent && now - *wanted.sent < wanted.interval) return;
  // A slow link gets fewer updates, not a backlog of old ones.
  const auto same_topic = [&](const Queued& queued) { return queued.topic == topic; };
  if (wanted.sent && std::any_of(stream_.begin(), stream_.end(), same_topic)) return;
  std::vector<std::string> lines = lines_of(topic, picture);
  if (wanted.sent && lines == wanted.lines && now - *wanted.sent < refresh_every) return;
  for (const std::string& line : lines) push(stream_, {as_line(line), now, topic});
  wanted.lines = std::move(lines);
  wanted.sent = now;
}

void Session::finish(Time now) {
  if (!greeted_) return;
  refresh();
  update(now);
  push(stream_, {as_line(fmt::format("END {}", exchange_.picture()->tick)), now});
}

std::string Session::take() {
  std::string batch;
  for (std::deque<Queued>* queue : {&replies_, &stream_}) {
    for (; !queue->empty(); queue->pop_front()) {
      if (batch.size() + queue->front().line.size() > batch_bytes) return batch;
      batch += queue->front().line;
    }
  }
  return batch;
}

void Session::start_afresh() {
  next_notice_ = exchange_.next_notice();
  stream_.clear();
  refresh();
}

void Session::refresh() {
  for (std::optional<Subscription>& wanted : subscriptions_) {
    if (wanted) wanted->sent.reset();
  }
}

void Session::hang_up() {
  greeted_ = false;
  exchange_.count_dropped(replies_.size() + stream_.size());
  replies_.clear();
  stream_.clear();
}

}  // namespace volley::hil
