#include <fmt/core.h>

#include <charconv>
#include <random>
#include <thread>

#include "analysis/web/bundle.hpp"
#include "hil/console/documents.hpp"
#include "hil/console/web_server.hpp"
#include "hil/links/links.hpp"
#include "hil/session/controls.hpp"

namespace volley::hil {

WebBundle console_bundle();

namespace {

// With a charset these escape httplib's compression, which would cost more than the battle.
constexpr const char* json_type = "application/json; charset=utf-8";
constexpr const char* script_type = "application/javascript; charset=utf-8";

class ConsoleLink final : public Link {
 public:
  ConsoleLink(Exchange& exchange, const Scenario& scenario, const Briefing& briefing, Access access, int port)
      : exchange_(exchange),
        access_(std::move(access)),
        world_(world_json(scenario, briefing, battle_)),
        controls_(exchange),
        server_(access_.address, port) {
    set_limits();
    add_routes();
    server_.start();
  }

  ~ConsoleLink() override {
    ended_ = true;
    server_.answer_held_requests();
    // Long enough for a client that polls to ask once more, and learn that the battle is over.
    if (Clock::now() - last_asked_.load() < std::chrono::seconds(2)) {
      std::this_thread::sleep_for(std::chrono::milliseconds(400));
    }
  }

  [[nodiscard]] int port() const override { return server_.port(); }

 private:
  using HttpRequest = httplib::Request;
  using HttpResponse = httplib::Response;

  void set_limits() {
    server_.routes().set_payload_max_length(4096);
    server_.routes().set_default_headers(
        {{"Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'"},
         {"X-Content-Type-Options", "nosniff"},
         {"Referrer-Policy", "same-origin"},
         {"Cache-Control", "no-store"}});
    server_.routes().set_pre_routing_handler([this](const HttpRequest& request, HttpResponse& response) {
      const auto [status, reason] = judge(request);
      if (status == 200) return httplib::Server::HandlerResponse::Unhandled;
      response.status = status;
      response.set_content(as_line(reason), "text/plain");
      return httplib::Server::HandlerResponse::Handled;
    });
  }

  [[nodiscard]] std::pair<int, std::string_view> judge(const HttpRequest& request) const {
    const std::string host = request.get_header_value("Host");
    if (!is_own_host(access_, host)) return {403, "ERR use localhost or this machine's numeric address"};
    if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
      return {403, "ERR requests from other sites are refused"};
    }
    const bool is_code = request.path == "/console.js" || request.path == "/console.css";
    if (!is_code && !access_.token.empty() && !same_secret(request.get_param_value("token"), access_.token) &&
        !same_secret(request.get_header_value("Authorization"), "Bearer " + access_.token)) {
      return {401, "ERR add ?token= and the token to the address"};
    }
    // httplib does not hold these bodies to the payload limit.
    const bool has_body = request.method != "GET" && request.method != "HEAD";
    if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
        (has_body && !request.has_header("Content-Length"))) {
      return {411, "ERR send a plain body with a Content-Length"};
    }
    return {200, {}};
  }

  void add_routes() {
    const auto fixed = [this](const char* route, std::string_view content, const char* type) {
      server_.routes().Get(route, [content, type](const HttpRequest&, HttpResponse& response) {
        response.set_content(content.data(), content.size(), type);
      });
    };
    const WebBundle bundle = console_bundle();
    fixed("/", bundle.html, "text/html; charset=utf-8");
    fixed("/console\\.js", bundle.script, script_type);
    fixed("/console\\.css", bundle.style, "text/css; charset=utf-8");
    fixed("/api/v1/world", world_, json_type);
    server_.routes().Get("/api/v1/state", [this](const HttpRequest& request, HttpResponse& response) {
      response.set_content(state(request), json_type);
    });
    // A browser slows the timers of a tab in the background, but still gives it the reply to a request.
    server_.routes().Get("/api/v1/end", [this](const HttpRequest& request, HttpResponse& response) {
      if (ended_) return response.set_content(state(request), json_type);
      response.status = WebServer::hold_status;
    });
    server_.routes().Post("/api/v1/lines", [this](const HttpRequest& request, HttpResponse& response) {
      response.set_content(obey(request.body), "text/plain");
    });
  }

  std::string state(const HttpRequest& request) {
    last_asked_ = Clock::now();
    ConsoleNews news{.battle = battle_,
                     .ended = ended_,
                     .silence = exchange_.silence(Clock::now()),
                     .next = exchange_.next_notice(),
                     .console = controls_.device()};
    const auto read = [&](const char* name, auto& number) {
      const std::string text = request.get_param_value(name);
      std::from_chars(text.data(), text.data() + text.size(), number);
    };
    read("since", news.next);
    read("messages", news.last_message);
    for (Notice& notice : exchange_.notices_from(news.next)) {
      if (notice.only_for == 0 || notice.only_for == controls_.device())
        news.notices.push_back(std::move(notice.text));
    }
    const std::shared_ptr<const Picture> picture = exchange_.picture();
    news.orders = exchange_.order_reports(picture->tick);
    return state_json(*picture, news);
  }

  /// Returns an ERR line for each that is refused.
  std::string obey(std::string_view body) {
    std::string refusals;
    const std::lock_guard lock(controls_mutex_);
    for (const std::string& line : split_lines(body)) {
      const std::string fault = controls_.obey(parse_line(line), Clock::now());
      if (!fault.empty()) refusals += as_line("ERR " + fault);
    }
    return refusals;
  }

  Exchange& exchange_;
  Access access_;
  /// Tells this battle from the next on the same port.
  std::string battle_ = fmt::format("{:08x}{:08x}", std::random_device()(), std::random_device()());
  std::string world_;
  std::mutex controls_mutex_;
  Controls controls_;  ///< All the consoles together are one device.
  std::atomic<Time> last_asked_{Time()};
  std::atomic<bool> ended_ = false;
  WebServer server_;  ///< Last, so that it stops before the rest is destroyed.
};

}  // namespace

std::unique_ptr<Link> open_console(Exchange& exchange, const Scenario& scenario, const Briefing& briefing,
                                   const Access& access, int port) {
  try {
    return std::make_unique<ConsoleLink>(exchange, scenario, briefing, access, port);
  } catch (const std::system_error& error) {
    throw InputError(fmt::format("--web: cannot listen on {}: {}", endpoint_text(access.address, port),
                                 error.code().message()));
  }
}

}  // namespace volley::hil
