"""What the journal says now: each answer's mark and comment, the rubrics, and dismissed flags."""

from collections.abc import Iterable, Mapping

from dendrograder.classroom.journal import Journal, RubricItem, Score, Subject, Value
from dendrograder.classroom.outcome import Key, ManualMark

Rubric = Mapping[str, list[RubricItem]]  # by id, in order; an item in conflict has several versions


def typed_marks(journal: Journal) -> dict[Key, ManualMark]:
    keys = dict.fromkeys(
        (subject[1], subject[2], subject[3])
        for subject in journal.history
        if subject[0] in ("mark", "comment")
    )
    rubrics = {
        question: rubric_of(journal, *question)
        for question in {(subject[1], subject[2]) for subject in journal.subjects("rubric")}
    }
    marks = {key: typed_mark(journal, key, rubrics.get(key[1:], {})) for key in keys}
    return {key: typed for key, typed in marks.items() if typed != ManualMark()}


def typed_mark(journal: Journal, key: Key, rubric: Rubric) -> ManualMark:
    comment = text_of(journal, ("comment", *key))
    scores = [(c.by, c.value) for c in journal.latest(("mark", *key)) if isinstance(c.value, Score)]
    given = dict.fromkeys((by, mark) for by, score in scores for mark in _marks(score, rubric))
    if len({mark for _, mark in given}) > 1:
        return ManualMark(comment=comment, disputed=tuple(given))
    if not scores:
        return ManualMark(comment=comment)
    score = scores[-1][1]
    items = [versions[-1] for id, versions in rubric.items() if id in score.items]
    reasons = tuple(item.text for item in items if item.public)
    return ManualMark(next(iter(given))[1], comment, score.answer_hash, reasons)


def _marks(score: Score, rubric: Rubric) -> list[float]:
    """One mark, unless markers disagree on what one of its items is worth."""
    if score.points is not None:
        return [score.points]
    worth = [[version.points for version in rubric[id]] for id in score.items if id in rubric]
    return [round(max(sum(map(pick, worth)), 0.0), 4) for pick in (min, max)]


def rubric_of(journal: Journal, assignment: str, exercise: str) -> Rubric:
    items = {
        subject[-1]: [value for value in journal.values(subject) if isinstance(value, RubricItem)]
        for subject in journal.subjects("rubric", assignment, exercise)
    }
    return {id: items[id] for _, id in sorted((v[-1].place, id) for id, v in items.items() if v)}


def text_of(journal: Journal, subject: Subject) -> str:
    return joined(journal.values(subject)) if subject in journal.history else ""


def joined(values: Iterable[Value]) -> str:
    """Texts in conflict are all kept, until someone edits them."""
    return "\n".join(dict.fromkeys(value for value in values if isinstance(value, str)))


def dismissed_flags(journal: Journal) -> set[str]:
    return {subject[1] for subject in journal.subjects("flag") if journal.values(subject)}
