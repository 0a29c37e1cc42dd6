"""mypy checks programs against _core.pyi. These check that file against the compiled module."""

import ast
import re
from pathlib import Path

import pytest
from support import ROOT

from volley import Command, InputError, _core

STUB = ast.parse(Path(_core.__file__).with_name("_core.pyi").read_text())
CLASSES = {node.name: node for node in STUB.body if isinstance(node, ast.ClassDef)}
ALIASES = {ast.unparse(node.target): node.value for node in STUB.body if isinstance(node, ast.AnnAssign)}


def functions_of(name: str) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in CLASSES[name].body if isinstance(node, ast.FunctionDef)}


def without_types(parameters: ast.arguments) -> str:
    for parameter in parameters.args + parameters.kwonlyargs:
        parameter.annotation = None
    return ast.unparse(parameters)


def public(names: list[str]) -> set[str]:
    return {name for name in names if not name.startswith("_")}


def test_the_module_has_the_stubs_names() -> None:
    assert public(dir(_core)) == public([*CLASSES, *ALIASES])


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_has_the_stubs_members_and_parameters(name: str) -> None:
    compiled = getattr(_core, name)
    assert public(dir(compiled)) == public(list(functions_of(name)))
    for member, node in functions_of(name).items():
        found = getattr(compiled, member)
        assert isinstance(found, property) == ("property" in map(ast.unparse, node.decorator_list)), member
        if isinstance(found, property) or (name, member) == ("Command", "__init__"):
            continue
        # pybind11 writes the signature as the docstring's first line.
        parameters = ast.parse(f"def {found.__doc__.splitlines()[0]}: ...").body[0]
        assert isinstance(parameters, ast.FunctionDef)
        assert without_types(parameters.args) == without_types(node.args), member


def test_a_command_has_every_member_of_the_header() -> None:
    header = (ROOT / "host/include/volley/command.hpp").read_text()
    struct = header.partition("struct Command {")[2].partition("};")[0]
    members = {name.replace("from", "from_") for name in re.findall(r"^  \w\S* (\w+)(?: =|;)", struct, re.M)}
    keywords = {parameter.arg for parameter in functions_of("Command")["__init__"].args.kwonlyargs}
    assert members == public(dir(Command)) - {"parse"} == keywords | {"action"}


def test_the_stub_lists_every_action() -> None:
    with pytest.raises(InputError) as raised:
        _core.Command("")  # type: ignore[arg-type]
    listed = ALIASES["_Action"]
    assert isinstance(listed, ast.Subscript)
    assert str(raised.value).partition("the actions are")[2].split() == list(ast.literal_eval(listed.slice))
