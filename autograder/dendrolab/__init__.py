"""The student's side of Dendrolab: checks, hints, pictures, the player and the data."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dendrolab import data, draw
    from dendrolab.checking.hints import hint
    from dendrolab.checking.in_notebook import check
    from dendrolab.checking.needs import needs
    from dendrolab.own_data import my_data_sets
    from dendrolab.personal import my_points
    from dendrolab.player import play
    from dendrolab.questions.widget import practice

__all__ = [
    "check",
    "data",
    "draw",
    "hint",
    "my_data_sets",
    "my_points",
    "needs",
    "play",
    "practice",
]

_HOMES = {
    "check": "checking.in_notebook",
    "hint": "checking.hints",
    "needs": "checking.needs",
    "my_data_sets": "own_data",
    "my_points": "personal",
    "play": "player",
    "practice": "questions.widget",
}


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that the command line starts at once.
    if name in _HOMES:
        return getattr(import_module(f"dendrolab.{_HOMES[name]}"), name)
    if name in __all__:
        return import_module(f"dendrolab.{name}")
    raise AttributeError(f"module 'dendrolab' has no attribute {name!r}")
