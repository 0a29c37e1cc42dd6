// Command, which is immutable in Python so that threads can share one.
#include <algorithm>

#include "host/python/native/arguments.hpp"
#include "host/python/native/results.hpp"

namespace volley::python {
namespace {

constexpr std::array<std::string_view, 5> formations{"grid", "line", "column", "wedge", "ring"};

template <class Value>
void read_member(Value& member, py::handle value, const char* name) {
  const char* expected = std::is_same_v<Value, bool>       ? "True or False"
                         : std::is_floating_point_v<Value> ? "a number"
                         : std::is_unsigned_v<Value> ? "a whole number that is not negative or too large"
                         : std::is_integral_v<Value> ? "a whole number that is not too large"
                         : std::is_same_v<Value, std::string> ? "a string"
                                                              : "a list of strings";
  member = value_from<Value>(value, name, expected);
}
void read_member(Vec3& member, py::handle value, const char* name) { member = vector_from(value, name); }
void read_member(Place& member, py::handle value, const char* name) { member = place_from(value, name); }
void read_member(std::vector<Place>& member, py::handle value, const char* name) {
  for (const py::handle place : value) member.push_back(place_from(place, name));
}
void read_member(Formation& member, py::handle value, const char* name) {
  const auto word = value_from<std::string>(value, name, "a string");
  const auto* found = std::ranges::find(formations, word);
  if (found == formations.end())
    throw InputError("unknown formation '" + word + "'; choose grid, line, column, wedge or ring");
  member = static_cast<Formation>(found - formations.begin());
}
template <class Value>
void read_member(std::optional<Value>& member, py::handle value, const char* name) {
  if (!value.is_none()) read_member(member.emplace(), value, name);
}

template <class Value>
py::object shown(const Value& member) {
  return py::cast(member);
}
py::object shown(const Vec3& member) { return result_of(member); }
py::object shown(const Place& at) {
  return at.z ? py::make_tuple(at.x, at.y, *at.z) : py::make_tuple(at.x, at.y);
}
py::object shown(Formation member) { return py::cast(formations.at(static_cast<std::size_t>(member))); }
py::object shown(const std::optional<Place>& member) { return member ? shown(*member) : py::none(); }
py::list shown(const std::vector<Place>& member) {
  py::list places;
  for (const Place& place : member) places.append(shown(place));
  return places;
}

struct CommandMember {
  const char* name;
  void (*read)(Command&, py::handle value, const char* name);
  py::object (*show)(const Command&);
};

template <auto Member>
constexpr CommandMember member_named(const char* name) {
  return {
      name,
      [](Command& command, py::handle value, const char* key) { read_member(command.*Member, value, key); },
      [](const Command& command) -> py::object { return shown(command.*Member); }};
}

#define M(name) member_named<&Command::name>(#name)
// clang-format off
constexpr std::array command_members{
    M(unit), M(id), M(team), M(name), M(target), M(target_id), M(to), M(velocity), M(heading), M(on), M(count),
    M(forward), M(sideways), M(climb), M(turn), member_named<&Command::from>("from_"), M(offset), M(route),
    M(loop), M(formation), M(spacing), M(width), M(issuer), M(tag), M(health), M(ammo), M(slot), M(owner),
    M(changes), M(new_id)};
// clang-format on
#undef M

Action action_named(const std::string& name) {
  const auto* found =
      std::ranges::find_if(all_actions, [&](Action action) { return name_of(action) == name; });
  if (found != all_actions.end()) return *found;
  std::string message = "unknown action '" + name + "'; the actions are";
  for (const Action action : all_actions) message.append(" ").append(name_of(action));
  throw InputError(message);
}

Command command_from(const std::string& action, const py::dict& members) {
  Command command{.action = action_named(action)};
  // As in a scenario, flying a helicopter does not pull its trigger unless the command says so.
  command.on = command.action != Action::fly;
  for (const auto& [key, value] : members) {
    const auto name = key.cast<std::string>();
    const auto* member =
        std::ranges::find_if(command_members, [&](const CommandMember& known) { return name == known.name; });
    if (member == command_members.end()) throw py::type_error("a command has no `" + name + "`");
    member->read(command, value, member->name);
  }
  return command;
}

/// Unlike the command's text, this is whole even for a command that is not valid.
py::tuple state_of(const Command& command) {
  const py::dict members;
  for (const CommandMember& member : command_members) members[member.name] = member.show(command);
  return py::make_tuple(name_of(command.action), members);
}

}  // namespace

void bind_command(py::module_& module) {
  py::class_<Command> type(module, "Command", py::is_final(), "An order for a running battle.");
  type.def(py::init([](const std::string& action, const py::kwargs& members) {
             return command_from(action, members);
           }),
           py::arg("action"))
      .def_static("parse", &parse_command, py::arg("text"), "Reads the inline TOML table that str() gives.")
      .def_property_readonly("action", [](const Command& self) { return name_of(self.action); })
      .def("__str__", &format_command)
      .def("__repr__", [](const Command& self) { return "<volley.Command " + format_command(self) + ">"; })
      .def(
          "__eq__",
          [](const Command& self, const Command& other) { return state_of(self).equal(state_of(other)); },
          py::is_operator())
      .def(py::pickle(&state_of, [](const py::tuple& state) {
        return command_from(state[0].cast<std::string>(), state[1].cast<py::dict>());
      }));
  for (const CommandMember& member : command_members) type.def_property_readonly(member.name, member.show);
}

}  // namespace volley::python
