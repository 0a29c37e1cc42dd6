#include "host/state/compare.hpp"

namespace volley::state {
namespace {

void append(std::string& text, const char* separator, const std::string& more) {
  text += (text.empty() ? "" : separator) + more;
}

/// The fields that lead to a row name its table, and those after it name the field.
void describe(const Comparison::Place* place, Difference& difference) {
  if (place == nullptr) return;
  describe(place->parent, difference);
  if (place->field != nullptr) {
    append(difference.field, ".", place->field);
  } else if (place->is_row) {
    append(difference.table, ".", std::exchange(difference.field, {}));
    append(difference.id, "/", std::to_string(place->number));
  } else {
    difference.field += fmt::format("[{}]", place->number);
  }
}

}  // namespace

void Comparison::report(const Place* place, std::string ours, std::string theirs) {
  if (found.size() >= most_) return;
  Difference& difference =
      found.emplace_back(Difference{.ours = std::move(ours), .theirs = std::move(theirs)});
  describe(place, difference);
  if (difference.table.empty()) difference.table = "battle";
  if (difference.field.empty()) difference.field = "row";
}

}  // namespace volley::state
