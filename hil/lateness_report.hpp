// The lateness report of `live` and `bench live`.
#pragma once

#include <fmt/core.h>

#include <string>

#include "hil/live.hpp"

namespace volley::hil {

inline double milliseconds(Seconds time) { return time.count() * 1000; }

/// The members of a JSON object, without its braces.
inline std::string lateness_members(const Lateness& lateness) {
  return fmt::format(R"("ticks":{},"p50_ms":{:.3f},"p99_ms":{:.3f},"max_ms":{:.3f})", lateness.count(),
                     milliseconds(lateness.quantile(0.5)), milliseconds(lateness.quantile(0.99)),
                     milliseconds(lateness.worst()));
}

inline std::string lateness_json(const LiveReport& report) {
  return fmt::format(R"({{{},"slips":{},"dropped_lines":{}}})", lateness_members(report.lateness),
                     report.slips, report.dropped_lines);
}

inline std::string lateness_text(const Lateness& lateness) {
  return fmt::format("median {:.3f} ms, p99 {:.3f} ms, worst {:.3f} ms over {} ticks",
                     milliseconds(lateness.quantile(0.5)), milliseconds(lateness.quantile(0.99)),
                     milliseconds(lateness.worst()), lateness.count());
}

inline std::string lateness_text(const LiveReport& report) {
  return fmt::format("{}; {} slips, {} lines dropped", lateness_text(report.lateness), report.slips,
                     report.dropped_lines);
}

}  // namespace volley::hil
