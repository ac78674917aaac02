"""Carries keyword arguments to the engine's parameters, and back."""

import difflib
import inspect
import numbers
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, TypeAlias, TypeVar, cast

import numpy as np

from . import _core
from ._settings import KEYS, Settings

Backend: TypeAlias = Literal["auto", "cpu", "cuda"]
Documented = TypeVar("Documented", bound=Callable[..., Any])


def taking(settings: type) -> Callable[[Documented], Documented]:
    """Adds the settings' help to a docstring."""

    def document(target: Documented) -> Documented:
        target.__doc__ = "\n\n".join(inspect.cleandoc(part.__doc__ or "") for part in (target, settings))
        return target

    return document


def declared_values(group: str, settings: Mapping[str, object]) -> dict[str, bool | int | float | str]:
    """Those that the engine declares, by its keys."""
    keys = KEYS[group]
    values: dict[str, bool | int | float | str] = {}
    for name, value in settings.items():
        if name not in keys:
            close = difflib.get_close_matches(name, keys, 1)
            raise ValueError(
                f"there is no setting {name!r}" + (f"; did you mean {close[0]!r}?" if close else "")
            )
        if keys[name]:
            if not isinstance(value, str | numbers.Real | np.bool_):
                raise ValueError(f"{name} is {value!r}, but must be a number or a word")
            values[keys[name]] = value if isinstance(value, str) else float(value)
    return values


def whole_number(name: str, value: object, least: int, most: int) -> int:
    if not isinstance(value, numbers.Integral | np.bool_) or not least <= int(value) <= most:
        raise ValueError(f"{name} is {value!r}, but must be a whole number from {least} to {most}")
    return int(value)


def configure(session: _core.Session, settings: Settings) -> None:
    """Changes nothing if it raises."""
    split, min_area, max_area, exclude_edge = session.object_settings()
    background = whole_number("background", settings.get("background", 0), 0, 255)
    wanted: object = settings.get("split", split)
    objects = (
        [whole_number("split", id, 1, 255) for id in (wanted if isinstance(wanted, Iterable) else [wanted])],
        whole_number("min_area", settings.get("min_area", min_area), 0, 2**31 - 1),
        whole_number("max_area", settings.get("max_area", max_area), 0, 2**31 - 1),
        bool(whole_number("exclude_edge", settings.get("exclude_edge", exclude_edge), 0, 1)),
    )
    preset = str(settings["preset"]) if "preset" in settings else None
    session.configure(preset, declared_values("Settings", settings), objects)
    if "background" in settings:
        session.background = background
    if preset == "auto" and "encoders" not in settings and (problem := _core.encoder_problem()):
        warnings.warn(
            f"going on without an encoder, which daub.fetch_encoders() would mend: {problem}", stacklevel=2
        )


def new_session(backend: Backend, settings: Settings) -> _core.Session:
    session = _core.Session(str(backend))
    configure(session, {"preset": "auto", **settings})
    return session


def settings_of(session: _core.Session) -> Settings:
    values = session.settings()
    settings: dict[str, object] = {name: values[key] for name, key in KEYS["Settings"].items() if key}
    settings |= {
        name: int(value) for name, value in settings.items() if isinstance(value, str) and value.isdigit()
    }
    settings |= zip(("split", "min_area", "max_area", "exclude_edge"), session.object_settings(), strict=True)
    if session.background:
        settings["background"] = session.background
    return cast(Settings, settings)
