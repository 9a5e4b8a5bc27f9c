"""How often honest work is flagged as a copy, and how often a disguised copy is.

    python benchmarks/flags.py

Each class is made of the model-written sample answers, with each answer used once. Nothing is run.
"""

import argparse
import ast
import builtins
import random
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "examples"))

from dendrograder.authoring.catalog import Assignment, open_course
from dendrograder.classroom.flags import find_flags
from dendrograder.classroom.store import Attempt
from dendrograder.grading.results import Graded, nothing_to_grade
from dendrograder.grading.signatures import with_signatures
from dendrograder.intake.submissions import Student
from sample_answers import Sample, samples


def honest_class(pool: list[Sample], rng: random.Random) -> list[str]:
    """The code of as many whole notebooks as the exercise with the fewest answers allows."""
    answers = defaultdict(list)
    for sample in rng.sample(pool, len(pool)):
        answers[sample.exercise].append(sample.code)
    return ["\n\n".join(cells) for cells in zip(*answers.values(), strict=False)]


def disguised(code: str, assignment: Assignment) -> str:
    """With other names for the variables, without comments, and laid out anew."""
    tree = ast.parse(code)
    kept = {item.id for item in assignment.items} | set(vars(builtins))
    classes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    kept |= {getattr(member, "name", "") for each in classes for member in each.body}
    for node in ast.walk(tree):
        for field in ("id", "arg", "name"):
            if isinstance(name := getattr(node, field, None), str) and name not in kept:
                setattr(node, field, f"my_{name}")
    return ast.unparse(tree)


def flagged(assignment: Assignment, codes: list[str]) -> set[int]:
    marks = tuple(map(nothing_to_grade, assignment.items))
    attempts = [
        Attempt(
            Student(str(number)),
            assignment.name,
            digest="",
            origin=str(number),
            root="",
            graded=with_signatures(Graded(marks, code=code), assignment, {}),
        )
        for number, code in enumerate(codes)
    ]
    return {int(key) for flag in find_flags(attempts) for key in flag.students}


def parseable(pool: list[Sample]) -> Iterator[Sample]:
    for sample in pool:
        try:
            ast.parse(sample.code)
        except SyntaxError:
            continue
        yield sample


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="shuffles of the answers")
    rounds, course, everything = parser.parse_args().rounds, open_course(), samples()
    total: Counter[str] = Counter()
    print(
        "| Assignment | Notebooks | False alarms | Disguised copies | Found |\n"
        + "| --- " * 5
        + "|"
    )
    started = time.process_time()
    for name in sorted({sample.assignment for sample in everything}):
        assignment, row = course.assignment(name), Counter[str]()
        pool = [sample for sample in everything if sample.assignment == name]
        right = [sample for sample in pool if sample.is_right]
        for seed in range(rounds):
            for answers in (right, pool):
                codes = honest_class(answers, random.Random(seed))
                row.update(notebooks=len(codes), alarms=len(flagged(assignment, codes)))
        for code in honest_class(list(parseable(right)), random.Random(0)):
            row.update(
                copies=1, found=1 in flagged(assignment, [code, disguised(code, assignment)])
            )
        total.update(row)
        print(_row(name, row))
    print(_row("All", total))
    signed = total["notebooks"] + 2 * total["copies"]
    print(f"\n{1000 * (time.process_time() - started) / signed:.0f} ms of CPU for each notebook")


def _row(title: str, row: Counter[str]) -> str:
    cells = [row[column] for column in ("notebooks", "alarms", "copies", "found")]
    return f"| {title} | {' | '.join(map(str, cells))} |"


if __name__ == "__main__":
    main()
