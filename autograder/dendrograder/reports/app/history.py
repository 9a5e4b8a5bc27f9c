"""The journal's saves, in words."""

from collections import defaultdict
from collections.abc import Sequence

from dendrograder.classroom.journal import Change, Journal, RubricItem, Score, Subject
from dendrograder.classroom.outcome import number
from dendrograder.terminal import count

COURSE = "the course"  # the author of each question's first rubric, which cannot be undone


def newest_first(journal: Journal) -> list[list[Change]]:
    saves = (save for save in journal.saves.values() if save[0].by != COURSE)
    return sorted(saves, key=lambda save: save[0].at, reverse=True)


def last_to_undo(journal: Journal) -> str:
    """This marker's latest save that still stands, so that each undo goes one further back."""
    saves = [save[0] for save in journal.saves.values()]
    undone = {change.undoes for change in saves}
    mine = [c for c in saves if c.by == journal.marker and not c.undoes and c.save not in undone]
    return max(mine, key=lambda change: change.at).save if mine else ""


def summary(save: Sequence[Change]) -> str:
    """It names no student."""
    topics: dict[str, dict[str, None]] = defaultdict(dict)
    for change in save:
        topics[_topic(change.subject)][_action(change)] = None
    return "; ".join(f"{topic}: {_few(list(actions))}" for topic, actions in topics.items())


def _few(actions: Sequence[str]) -> str:
    return ", ".join(actions[:3]) + f", and {len(actions) - 3} more" * (len(actions) > 3)


def _topic(subject: Subject) -> str:
    """The exercise, if there is one."""
    return {"flag": "flag", "team": subject[-1], "rubric": subject[-2]}.get(subject[0]) or subject[
        3
    ]


def _action(change: Change) -> str:
    kind, value = change.subject[0], change.value
    if kind == "flag":
        return "dismissed" if value else "raised again"
    if isinstance(value, tuple):
        return f"split between {' and '.join(value)}"
    if isinstance(value, RubricItem):
        return f'rubric item "{value.text[:60]}" worth {number(value.points)}'
    if isinstance(value, Score):
        items = count(len(value.items), "rubric item")
        return items if value.points is None else f"mark {number(value.points)}"
    what = {"column": change.subject[-1], "rubric": "rubric item"}.get(kind, kind)
    return f'{what} "{value[:60]}"' if value else f"{what} removed"
