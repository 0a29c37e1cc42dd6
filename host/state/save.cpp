#include "host/state/save.hpp"

#include <fmt/core.h>

#include <map>

#include "host/scenario/suggest.hpp"

namespace volley::state {
namespace {

template <class Tree, class Visitor>
void each_record(Tree& tree, const Visitor& visit) {
  if (tree.type != 0) visit(tree);
  for (Tree& child : tree.children) each_record(child, visit);
}

}  // namespace

std::vector<std::byte> FieldTree::pack() const {
  std::vector<Record> records;
  each_record(*this, [&](const FieldTree& field) {
    records.push_back({field.path, field.type, field.width, field.written});
  });
  return pack_records(records);
}

void FieldTree::unpack(std::span<const std::byte> bytes) {
  std::map<std::string_view, FieldTree*> fields;
  each_record(*this, [&](FieldTree& field) { fields.emplace(field.path, &field); });
  for (const Record& record : unpack_records(bytes)) {
    const auto found = fields.find(record.name);
    if (found == fields.end()) {
      throw Fault("it is from a newer Volley: this one has no field " +
                  scenario::in_quotes(std::string(record.name)));
    }
    FieldTree& field = *found->second;
    if (field.unread) field.fail("is there twice");
    if (field.type != record.type || field.width != record.width) field.fail("has the wrong type");
    field.unread = record.values;
  }
}

void FieldTree::check_all_read() const {
  each_record(*this, [](const FieldTree& field) {
    if (field.unread && !field.unread->empty()) field.fail("has too many values");
  });
}

void FieldTree::fail(const char* cause) const {
  throw Fault(fmt::format("it is damaged: the field {} {}", path, cause));
}

}  // namespace volley::state
