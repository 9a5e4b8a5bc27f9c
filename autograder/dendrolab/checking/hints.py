"""`hint`: an exercise's hints, one more each time that a student asks."""

from collections import Counter

from dendrolab.checking.in_notebook import look_up
from dendrolab.checking.shell import publish
from dendrolab.errors import UserError
from dendrolab.quiet import unless_quiet

_shown: Counter[str] = Counter()


@unless_quiet
def hint(exercise: str = "", number: int | None = None) -> None:
    """Show the next hint for this exercise. `hint("slink", 1)` shows the first one again."""
    try:
        name, checks = look_up("hint", exercise)
    except UserError as error:
        print(f"✗ {error}")
        return
    hints = checks.hints.get(name, [])
    if not hints:
        print(f"{name} has no hints.")
        return
    if number is None:
        number = _shown[name] = min(_shown[name] + 1, len(hints))
    if not isinstance(number, int) or not 1 <= number <= len(hints):
        print(f"The hints for {name} have the numbers 1 to {len(hints)}, not {number!r}.")
        return
    if number < len(hints):
        onward = f'For the next one, run `hint("{name}")` again.'
        onward = onward if number == _shown[name] else f'Next: `hint("{name}", {number + 1})`.'
    else:
        onward = f'This is the last one. `hint("{name}", 1)` shows the first again.'
    text = f"Hint {number} of {len(hints)} for `{name}`\n\n{hints[number - 1]}\n\n{onward}"
    publish({"text/plain": text, "text/markdown": text})
