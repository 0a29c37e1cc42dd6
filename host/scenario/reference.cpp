// The reference page, made from the field declarations and the stock catalogue.
#include <fmt/core.h>

#include "host/scenario/catalogue.hpp"
#include "host/scenario/command_fields.hpp"
#include "host/scenario/conditions.hpp"
#include "host/scenario/field_kinds.hpp"
#include "host/scenario/schema.hpp"
#include "host/scenario/toml_text.hpp"

namespace volley::scenario {
namespace {

constexpr std::string_view reference_opening = R"(# Scenario reference

Every key that a scenario may have, and the stock catalogue. [Scenarios](scenarios.md) shows how to use them.
`volley reference > docs/reference.md` writes this page from the declarations in `host/scenario`; do not edit it.

Lengths are world metres (wm), times are seconds, and headings are degrees clockwise from north. A position with two
numbers stands on the ground. A key with no default is absent until it is given, and `false` takes it away again.
)";

std::string table_cell(std::string_view text) {
  std::string cell;
  for (const char c : text) cell += c == '|' ? "\\|" : std::string(1, c);
  return cell;
}

std::string holds_cell(const KeyShape& key) {
  const Limits& limits = key.info.limits;
  if (!key.numeric || (limits.low == any.low && limits.high == any.high)) return key.holds;
  return fmt::format("{}, {} to {}", key.holds, limits.low, limits.high);
}

std::string default_cell(const KeyShape& key) {
  if (key.info.limits.required) return "required";
  if (!key.inner.empty() || key.initial.empty() || key.initial == "\"\"" || key.initial == "[]") return "";
  return "`" + table_cell(key.initial) + "`";
}

void describe_table(std::string& page, const KeyShape& table, const std::string& path) {
  if (table.form == KeyShape::Form::entries) return describe_table(page, table.inner.front(), path + ".NAME");
  if (path.empty()) {
    page += "\n## Top level\n";
  } else {
    const bool list = table.form == KeyShape::Form::list;
    page += fmt::format("\n## `{}{}{}`\n\n{}\n", list ? "[[" : "[", path, list ? "]]" : "]",
                        table.info.description);
  }
  // These would repeat the table of [[command]].
  if (path == "trigger.commands") return;
  page += "\n| Key | Holds | Default | Meaning |\n|---|---|---|---|\n";
  for (const KeyShape& key : table.inner) {
    page += fmt::format("| `{}` | {} | {} | {} |\n", key.info.key, holds_cell(key), default_cell(key),
                        table_cell(key.info.description));
  }
  for (const KeyShape& key : table.inner) {
    if (!key.inner.empty()) describe_table(page, key, path_to(path, key.info.key));
  }
}

std::string key_list(std::string_view keys) {
  std::string text;
  for (const std::string& key : split_choices(keys)) text += (text.empty() ? "`" : ", `") + key + "`";
  return text;
}

void describe_actions(std::string& page) {
  page += "\n## Actions\n\nAny `[[command]]` may also have `time`, `team` and `name`.\n\n";
  page += "| Action | Needs | May have | Effect |\n|---|---|---|---|\n";
  for (const Action action : all_actions) {
    const ActionKeys keys = keys_of(action);
    page += fmt::format("| `{}` | {} | {} | {} |\n", name_of(action), key_list(keys.needs),
                        key_list(keys.takes), keys.effect);
  }
}

void describe_stock(std::string& page, const Value& section) {
  page += fmt::format(
      "\n## Stock {}s\n\n| Name | Where it differs from the defaults, or from what it extends |\n|---|---|\n",
      section.key);
  for (const Value& entry : section.items()) {
    std::string keys;
    for (const Value& item : entry.items()) {
      keys += fmt::format("{}`{} = {}`", keys.empty() ? "" : ", ", item.key, table_cell(toml_inline(item)));
    }
    page += fmt::format("| `{}` | {} |\n", entry.key, keys);
  }
}

}  // namespace

std::string reference_markdown() {
  std::string page(reference_opening);
  describe_table(page, scenario_shape(), "");
  describe_actions(page);
  page += conditions_markdown();
  for (const std::string_view section : catalogue_sections)
    describe_stock(page, *stock_catalogue().find(section));
  return page;
}

}  // namespace volley::scenario
