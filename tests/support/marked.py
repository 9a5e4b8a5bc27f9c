"""Marks for a made-up notebook, from the confined grader in this process."""

from dendrograder.grading.grader import mark_exercise
from dendrograder.intake.submissions import Work
from dendrolab.notebook.cells import read_cells


def work_of(notebook):
    return Work(read_cells(notebook.text().encode(), "made-up.ipynb"))


def marks_of(grader, notebook):
    graded = grader.grade(notebook.name, work_of(notebook))
    return {mark.finding.exercise: mark for mark in graded.marks}


def mark_of(grader, notebook, exercise):
    assignment = grader.course.assignment(notebook.name)
    (item,) = [item for item in assignment.items if item.id == exercise]
    with grader.answers(assignment, work_of(notebook)) as answers:
        return mark_exercise(assignment, item, answers)
