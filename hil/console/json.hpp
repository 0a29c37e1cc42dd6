// What the console's two JSON documents share. hil/console/web/api.js has the matching types.
#pragma once

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "hil/picture/picture.hpp"

namespace volley::hil {

using Json = nlohmann::json;

inline double tenths(float value) { return std::round(value * 10.0) / 10; }
inline Json tenths(std::optional<float> value) { return value ? Json(tenths(*value)) : Json(); }

inline std::string as_json_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Of the first 1,000 items.
template <class Items, class Convert>
Json json_list(const Items& items, const Convert& convert) {
  Json list = Json::array();
  for (std::size_t i = 0; i < std::min(items.size(), Picture::most_units); ++i)
    list.push_back(convert(items[i]));
  return list;
}

}  // namespace volley::hil
