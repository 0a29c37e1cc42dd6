#include "host/scenario/read_fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "host/scenario/suggest.hpp"
#include "host/scenario/toml_text.hpp"

namespace volley::scenario {

struct Origin::Places {
  Value table;
  std::string path;
};

namespace {

std::string described(const Value& value) {
  if (value.unquoted) return in_quotes(value.text);
  if (value.is(Value::Kind::text)) return "the string " + in_quotes(value.text);
  if (value.is(Value::Kind::date)) return "a date or time";
  if (value.is(Value::Kind::table)) return "a table";
  if (value.is(Value::Kind::list)) return fmt::format("a list of {}", value.items().size());
  return value.is(Value::Kind::real) && std::isnan(value.real) ? "NaN (nan)" : toml_inline(value);
}

double number_in(const Value& value, const Slot& slot, const char* wanted) {
  if (!value.is(Value::Kind::integer) && !value.is(Value::Kind::real)) slot.want(value, wanted);
  const double number = value.is(Value::Kind::real) ? value.real : static_cast<double>(value.integer);
  const Limits& limits = slot.info.limits;
  if (!std::isfinite(number)) slot.want(value, "a finite number");
  if (number < limits.low || number > limits.high) {
    const char* cause = number < 0 && limits.low >= 0 ? "is negative" : "is past the limit";
    slot.fail(value, fmt::format("{} {}; it must be from {} to {}", toml_inline(value), cause, limits.low,
                                 limits.high));
  }
  return number;
}

std::int64_t whole_number_in(const Value& value, const Slot& slot, double greatest) {
  const double number = number_in(value, slot, "a whole number");
  if (number != std::floor(number)) slot.want(value, "a whole number");
  if (value.is(Value::Kind::integer) && std::abs(number) <= greatest) return value.integer;
  if (std::abs(number) >= greatest) slot.want(value, fmt::format("less than {:.0f}", greatest));
  return static_cast<std::int64_t>(number);
}

}  // namespace

bool Origin::gives(std::string_view key) const { return places && places->table.find(key) != nullptr; }

void Origin::fail(std::string_view key, const std::string& cause) const {
  if (!places) Where().fail(fmt::format("{}: {}", key, cause));
  const Value* value = places->table.find(key.substr(0, key.find_first_of(".[")));
  const bool users = value != nullptr && !value->where.is(Source::Kind::stock);
  std::string path = places->path;
  if (!key.empty()) path += (path.empty() ? "" : ".") + std::string(key);
  (users ? value->where : places->table.where).fail(path.empty() ? cause : path + ": " + cause);
}

Origin origin_of(const Value& table, std::string path) {
  return {std::make_shared<const Origin::Places>(Origin::Places{table, std::move(path)})};
}

std::vector<std::string> split_choices(std::string_view names) {
  std::vector<std::string> choices;
  for (std::size_t start = 0; (start = names.find_first_not_of(", ", start)) != std::string_view::npos;) {
    const std::size_t end = std::min(names.find_first_of(", ", start), names.size());
    choices.emplace_back(names.substr(start, end - start - (names[end - 1] == '_' ? 1 : 0)));
    start = end;
  }
  return choices;
}

void Slot::fail(const Value& value, const std::string& cause) const {
  value.where.fail(path() + ": " + cause);
}

void Slot::want(const Value& value, const std::string& wanted) const {
  fail(value, fmt::format("must be {}, not {}", wanted, described(value)));
}

const Value* given_value(const Value& table, const Slot& slot) {
  const Value* value = table.find(slot.info.key);
  if (value == nullptr && slot.info.limits.required) slot.fail(table, "is required, but is missing");
  return value;
}

void read_plain(bool& field, const Value& value, const Slot& slot) {
  if (!value.is(Value::Kind::boolean)) slot.want(value, "true or false");
  field = value.integer != 0;
}

void read_plain(int& field, const Value& value, const Slot& slot) {
  field = static_cast<int>(whole_number_in(value, slot, std::numeric_limits<int>::max()));
}

void read_plain(std::uint64_t& field, const Value& value, const Slot& slot) {
  const std::int64_t number = whole_number_in(value, slot, 0x1p63);
  if (number < 0) slot.want(value, "0 or more");
  field = static_cast<std::uint64_t>(number);
}

void read_plain(float& field, const Value& value, const Slot& slot) {
  field = static_cast<float>(number_in(value, slot, "a number"));
}

void read_plain(double& field, const Value& value, const Slot& slot) {
  field = number_in(value, slot, "a number");
}

void read_plain(std::string& field, const Value& value, const Slot& slot) {
  if (!value.is_text()) slot.want(value, "a string in quotes");
  if (value.text.size() > max_string_bytes)
    slot.fail(value, fmt::format("is longer than {} bytes", max_string_bytes));
  if (value.text.find('\0') != std::string::npos) slot.fail(value, "must not hold a zero byte");
  if (value.text.empty() && slot.info.limits.required) slot.fail(value, "must not be empty");
  field = value.text;
}

void read_plain(Place& field, const Value& value, const Slot& slot) {
  const std::span<const Value> numbers = value.items();
  if (!value.is(Value::Kind::list) || numbers.size() < 2 || numbers.size() > 3) {
    slot.want(value, "[x, y] or [x, y, z]");
  }
  field = {};
  read_plain(field.x, numbers[0], slot);
  read_plain(field.y, numbers[1], slot);
  if (numbers.size() == 3) read_plain(field.z.emplace(), numbers[2], slot);
}

void read_plain(Vec3& field, const Value& value, const Slot& slot) {
  Place place;
  read_plain(place, value, slot);
  field = {place.x, place.y, place.z.value_or(0)};
}

void read_plain(Extent& field, const Value& value, const Slot& slot) {
  const bool pair = value.is(Value::Kind::list);
  if (pair && value.items().size() != 2) slot.want(value, "one number or two");
  read_plain(field.x, pair ? value.items()[0] : value, slot);
  read_plain(field.y, pair ? value.items()[1] : value, slot);
}

void read_plain(NamedNumbers& field, const Value& value, const Slot& slot) {
  if (!value.is(Value::Kind::table)) slot.want(value, "a table of numbers, such as { heavy = 0.5 }");
  const std::string path = slot.path();
  const Origin origin = origin_of(value, path);
  field.entries.clear();
  for (const Value& item : value.items()) {
    NamedNumber& entry = field.entries.emplace_back(NamedNumber{.name = item.key, .origin = origin});
    read_plain(entry.number, item, Slot{path, {item.key, slot.info.limits}});
  }
  std::ranges::sort(field.entries, {}, &NamedNumber::name);
}

std::size_t read_choice(const std::vector<std::string>& names, const Value& value, const Slot& slot) {
  if (!value.is_text()) slot.want(value, "a string in quotes, such as \"" + names.front() + "\"");
  const auto found = std::find(names.begin(), names.end(), value.text);
  if (found == names.end())
    slot.fail(value, "unknown choice " + in_quotes(value.text) + suggestion(value.text, names));
  return static_cast<std::size_t>(found - names.begin());
}

std::span<const Value> read_list(const Value& value, const Slot& slot, bool of_tables) {
  if (value.is(Value::Kind::text) && !of_tables) return {&value, 1};
  if (value.is(Value::Kind::table) && of_tables) {
    slot.fail(value,
              fmt::format("is a list of tables, so its header needs double brackets: [[{}]]", slot.path()));
  }
  if (!value.is(Value::Kind::list)) slot.want(value, of_tables ? "a list of tables" : "a list");
  const std::size_t most = slot.table.empty() && of_tables ? max_top_list_length : max_list_length;
  if (value.items().size() > most) {
    slot.fail(value.items()[most],
              fmt::format("has {} entries, past the limit of {}", value.items().size(), most));
  }
  for (const Value& element : value.items()) {
    if (of_tables && !element.is(Value::Kind::table)) slot.want(element, "a list of tables");
  }
  return value.items();
}

}  // namespace volley::scenario
