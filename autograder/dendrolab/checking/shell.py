"""The notebook's kernel, or a plain script if there is none."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from uuid import uuid4


def shell() -> Any:
    return getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()


def variables() -> dict[str, Any]:
    names: dict[str, Any] = shell().user_ns if shell() else vars(sys.modules["__main__"])
    return names


def publish(formats: dict[str, str]) -> None:
    """Show one thing, given as text for each MIME type."""
    if shell() is None:
        print(formats["text/plain"])
    else:
        from IPython.display import publish_display_data

        publish_display_data(formats)  # type: ignore[no-untyped-call]


class Slot:
    """A place in the cell's output. What is shown there takes the place of what was before."""

    def __init__(self) -> None:
        # Kept from now, since it is swapped for another while an answer's output is dropped.
        self._publisher = shell().display_pub if shell() else None
        self._id = uuid4().hex
        self.is_filled = False

    def show(self, formats: dict[str, str]) -> None:
        if self._publisher is None:
            print(formats["text/plain"])
        else:
            where = {"display_id": self._id}
            self._publisher.publish(formats, transient=where, update=self.is_filled)
        self.is_filled = True


@contextmanager
def substituted(names: dict[str, Any], values: Mapping[str, Any]) -> Iterator[None]:
    """Give these names other values for a while. An assignment in the meantime is kept."""
    before = {name: names[name] for name in values if name in names}
    names.update(values)
    try:
        yield
    finally:
        for name, value in values.items():
            if name in names and names[name] is value:
                del names[name]
                names.update({name: before[name]} if name in before else {})


def open_figures() -> set[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()


def close_figures(keep: set[int]) -> None:
    for number in open_figures() - keep:
        sys.modules["matplotlib.pyplot"].close(number)
