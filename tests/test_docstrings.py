"""Every public name has the docstring from which its page of the reference is made."""

import inspect
import re
from enum import Enum

import pytest

import mazekit


def sections(thing):
    """The text under each heading of a NumPy-style docstring."""
    _, *parts = re.split(r"^(\w+)\n-{3,}\n", inspect.getdoc(thing) or "", flags=re.M)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def entries(section):
    """The names that a section describes: `a, b : type` or `*c`, at the start of a line."""
    lines = re.findall(r"^\S[^:\n]*", section, re.M)
    return {name.strip(" *\\") for line in lines for name in line.split(",")}


def parameters(function):
    names = inspect.signature(function).parameters
    return {name for name in names if name not in ("self", "cls") and not name.startswith("_")}


def members(kind):
    """The public methods and properties that a class of ours defines or inherits from another."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("mazekit")]
    names = {name for base in ours for name in vars(base) if not name.startswith("_")}
    return {name: getattr(kind, name) for name in sorted(names)}


def faults_of_function(function):
    found, signature = sections(function), inspect.signature(function)
    described = entries(found.get("Parameters", ""))
    if missing := parameters(function) - described:
        yield f"Parameters lacks {sorted(missing)}"
    if unknown := described - parameters(function):
        yield f"Parameters has {sorted(unknown)}, which it does not take"
    if any(each.kind is each.VAR_KEYWORD for each in signature.parameters.values()):
        yield "it takes **keywords, and not real ones"
    if signature.return_annotation not in (None, "None") and not {"Returns", "Yields"} & found.keys():
        yield "it has no Returns"


def faults_of_class(kind):
    """A class that users build describes its parameters, and one that they receive its attributes."""
    found = sections(kind)
    if issubclass(kind, Enum):
        return
    if not {"Parameters", "Attributes"} & found.keys():
        yield "it has neither Parameters nor Attributes"
    if "Parameters" in found and (missing := parameters(kind) - entries(found["Parameters"])):
        yield f"Parameters lacks {sorted(missing)}"
    for name, member in members(kind).items():
        if inspect.isfunction(member) or inspect.ismethod(member):
            faults = faults_of_function(member) if member.__doc__ else ["it has no docstring"]
            yield from (f"{name}: {fault}" for fault in faults)
        elif hasattr(member, "__get__") and not (member.__doc__ or name in entries("".join(found.values()))):
            yield f"{name}: it is not described"


@pytest.mark.parametrize("name", mazekit.__all__)
def test_a_public_name_is_described_in_full(name):
    thing = getattr(mazekit, name)
    faults = list(faults_of_class(thing) if inspect.isclass(thing) else faults_of_function(thing))
    if "Examples" not in sections(thing):
        faults.append("it has no Examples")
    assert not faults, "\n".join(faults)
