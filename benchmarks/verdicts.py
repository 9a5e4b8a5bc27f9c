"""How well the grader and the self-check judge the sample answers.

Usage: python benchmarks/verdicts.py [--show] [--from FOLDER] [NAME or EXERCISE ...]
Exits 1 if any verdict is wrong.
"""

import argparse
import os
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing.util import Finalize
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "examples"))

from dendrograder.authoring.catalog import open_course
from dendrograder.grading.feedback import SMALL
from dendrograder.grading.grader import Grader, mark_exercise
from dendrograder.intake.submissions import Work
from dendrolab.checking.diagnosis import try_examples
from dendrolab.checking.show import as_text
from dendrolab.notebook.cells import read_cells
from sample_answers import FOLDER, Sample, samples


@cache
def grader() -> Grader:
    os.environ.setdefault("DENDROGRADER_SEED", "1")
    opened = Grader(open_course(Path(__file__).parents[1]), confined=True)
    Finalize(opened, opened.__exit__, exitpriority=1)
    return opened


def judge(sample: Sample) -> tuple[Counter[str], str]:
    assignment = grader().course.assignment(sample.assignment)
    work = Work(read_cells(sample.within().text().encode(), "sample.ipynb"))
    (item,) = [item for item in assignment.items if item.id == sample.exercise]
    with grader().answers(assignment, work) as answers:
        mark = mark_exercise(assignment, item, answers)
        with answers.reopened() as fresh:
            flagged = any(t.failure for t in try_examples(assignment.self_check(item.id), fresh))
    full, finding = mark.score == mark.max_score, mark.finding
    caught = not (sample.is_right or full)
    facts = {
        "right": sample.is_right,
        "right, but marked down": sample.is_right and not full,
        "right, but failed by the self-check": sample.is_right and flagged,
        "wrong": not sample.is_right,
        "wrong, but given full marks": full and not sample.is_right,
        "caught": caught,
        "caught, and the mistake named": caught and finding.mistake is not None,
        "caught by the self-check too": caught and flagged,
        "caught with a call": caught and finding.counterexample is not None,
        f"caught with a call of {SMALL} points or fewer": caught
        and finding.counterexample is not None
        and (finding.counterexample_points or 0) <= SMALL,
    }
    label = f"{'right' if sample.is_right else 'wrong'} ({sample.about})"
    story = f"--- {label}: {mark.score}/{mark.max_score}\n{as_text(finding)[:900]}\n"
    return Counter({fact: int(holds) for fact, holds in facts.items()}), story


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--from", dest="folder", type=Path, default=FOLDER)
    parser.add_argument("--show", action="store_true", help="print all feedback on wrong answers")
    options = parser.parse_args()
    chosen = [
        sample
        for sample in samples(options.folder)
        if not options.names or {sample.assignment, sample.exercise} & set(options.names)
    ]
    totals: Counter[str] = Counter()
    with ProcessPoolExecutor() as pool:
        for facts, story in pool.map(judge, chosen):
            totals.update(facts)
            if _errors(facts) or (options.show and facts["wrong"]):
                print("!!! WRONG VERDICT\n" * bool(_errors(facts)) + story, flush=True)
    for fact, count in totals.items():
        print(f"{count:5}  {fact}")
    return int(bool(_errors(totals)))


def _errors(facts: Counter[str]) -> int:
    return sum(count for fact, count in facts.items() if ", but " in fact)


if __name__ == "__main__":
    sys.exit(main())
