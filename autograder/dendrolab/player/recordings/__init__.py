"""Recorded runs of algorithms that are marked exercises, so that their code need not be shipped."""

import json
from importlib.resources import files

from dendrolab.player.records import Arrow, Frame, Recording


def load_recording(name: str) -> Recording:
    stored = {file.name.removesuffix(".json"): file for file in files(__name__).iterdir()}
    known = sorted(key for key, file in stored.items() if file.name.endswith(".json"))
    if name not in known:
        raise ValueError(f"name must be one of {known}, not {name!r}")
    fields = json.loads(stored[name].read_text(encoding="utf-8"))
    frames = [
        Frame(**frame | {"arrows": [Arrow(**arrow) for arrow in frame["arrows"]]})
        for frame in fields["frames"]
    ]
    return Recording(**fields | {"frames": frames})
