"""Writes the package's types and help for settings, from the engine's declarations: write_settings.py FILE"""

import importlib
import keyword
import sys
import textwrap
from pathlib import Path
from typing import Any, NamedTuple

core = importlib.import_module("_core")


class Field(NamedTuple):
    name: str
    annotation: str
    help: str
    key: str = ""  # The engine's, if it declares this one.


OBJECT_FIELDS = [
    Field("background", "int", "The label that makes no objects; 0 for none."),
    Field("split", "Sequence[int]", "The labels whose objects are separated where they touch."),
    Field("min_area", "int", "Leave out objects of fewer pixels."),
    Field("max_area", "int", "Leave out objects of more pixels; 0 for no limit."),
    Field("exclude_edge", "bool", "Leave out objects that touch the image's edge."),
]


def literal(choices: list[str]) -> str:
    return f"Literal[{', '.join(choice if choice.isdigit() else repr(choice) for choice in choices)}]"


def field_of(declared: Any, prefix: str = "") -> Field:
    name = declared.key.removeprefix(prefix).replace("-", "_")
    default = declared.default
    annotation = literal(declared.choices) if declared.choices else type(default).__name__
    values = ""
    if annotation in ("int", "float"):
        zero = ", or 0" if declared.zero_turns_off else ""
        values = f" From {declared.minimum:g} to {declared.maximum:g}{zero}."
    shown = f"{default:.4g}" if annotation == "float" else default
    text = f"{declared.help}{values} Default: {shown}."
    return Field(name + "_" * keyword.iskeyword(name), annotation, text, declared.key)


def typed_dict(name: str, fields: list[Field]) -> str:
    entries = [f"{field.name} : {field.annotation}\n{wrapped(field.help)}" for field in fields]
    manual = textwrap.indent("\n".join(["Other Parameters", "----------------", *entries]), "    ")
    members = "".join(f"    {field.name}: {field.annotation}\n" for field in fields)
    return f'class {name}(TypedDict, total=False):\n    """\n{manual}\n    """\n\n{members}\n\n'


def wrapped(text: str) -> str:
    return textwrap.fill(text, 88, initial_indent="    ", subsequent_indent="    ")


def main() -> None:
    declarations = core.declarations()
    presets = dict(core.presets())
    preset_help = " ".join(f"{key}: {text}" for key, text in presets.items())
    preset = Field("preset", literal(list(presets)), f"Sets the model's other settings first. {preset_help}")
    groups = {"Settings": [preset, *map(field_of, declarations), *OBJECT_FIELDS]}
    for declared in declarations:
        if declared.filter and not declared.key.endswith("-feature"):
            fields = groups.setdefault(f"{declared.filter.capitalize()}Settings", [])
            fields.append(field_of(declared, f"{declared.filter}-"))
    keys = {name: {field.name: field.key for field in fields} for name, fields in groups.items()}
    Path(sys.argv[1]).write_text(
        '"""Generated from the declarations of the parameters."""\n\n'
        "from collections.abc import Sequence\nfrom typing import Literal, TypedDict\n\n\n"
        + "".join(typed_dict(name, fields) for name, fields in groups.items())
        + f"KEYS: dict[str, dict[str, str]] = {keys!r}\n",
        encoding="utf-8",
    )


main()
