"""Hidden tests for 01_by_hand."""

from dendrograder.exercises import Exercise, Written
from dendrolab.checking.contract import Call
from dendrolab.judges import by_hand as judges
from dendrolab.judges import reading

from . import answers, hints, reference
from .reference import LINE

PERSONAL = {"STUDENT_ID": reference.STUDENT_ID}

line_distances = Exercise(
    "line_distances",
    reference.line_distances,
    judge=judges.distances,
    variants=answers.DISTANCES_RIGHT,
    mistakes=answers.DISTANCES_WRONG,
    hints=hints.LINE_DISTANCES,
)


@line_distances.test("the distances")
def test_line_distances(call: Call) -> None:
    line_distances.verify(call, LINE)


line_merges = Exercise(
    "line_merges",
    reference.line_merges,
    judge=judges.merge_list,
    variants=answers.with_tie_swapped(reference.line_merges),
    mistakes=answers.SINGLE_WRONG,
    hints=hints.LINE_MERGES,
)


@line_merges.test("the merges")
def test_line_merges(call: Call) -> None:
    line_merges.verify(call, LINE, "single")


line_merges_complete = Exercise(
    "line_merges_complete",
    reference.line_merges_complete,
    judge=judges.merge_list,
    variants=answers.with_tie_swapped(reference.line_merges_complete),
    mistakes=answers.COMPLETE_WRONG,
    hints=hints.LINE_MERGES_COMPLETE,
)


@line_merges_complete.test("the merges")
def test_line_merges_complete(call: Call) -> None:
    line_merges_complete.verify(call, LINE, "complete")


dendrogram_reading = Exercise(
    "dendrogram_reading",
    reference.dendrogram_reading,
    judge=reading.answer_to,
    variants=answers.READING_RIGHT,
    mistakes=answers.READING_WRONG,
    hints=hints.DENDROGRAM_READING,
)


@dendrogram_reading.test("height")
def test_where_two_points_meet(call: Call) -> None:
    dendrogram_reading.verify(call, "height", "E", "C")


@dendrogram_reading.test("count")
def test_clusters_left_by_a_cut(call: Call) -> None:
    dendrogram_reading.verify(call, "count", 3.5)


@dendrogram_reading.test("members")
def test_members_of_a_cluster(call: Call) -> None:
    dendrogram_reading.verify(call, "members", "G", 3)


line_linkage = Exercise(
    "line_linkage",
    reference.line_linkage,
    judge=judges.linkage_matrix,
    variants=answers.LINKAGE_RIGHT,
    mistakes=answers.LINKAGE_WRONG,
    hints=hints.LINE_LINKAGE,
)


@line_linkage.test("the linkage matrix")
def test_line_linkage(call: Call) -> None:
    line_linkage.verify(call, LINE, "single")


second_merge_differs = Exercise(
    "second_merge_differs",
    reference.second_merge_differs,
    judge=judges.second_merges_differ,
    variants=answers.DIFFERS_RIGHT,
    mistakes=answers.DIFFERS_WRONG,
    hints=hints.SECOND_MERGE_DIFFERS,
)


@second_merge_differs.test("a different pair, however ties are broken")
def test_second_merge_differs(call: Call) -> None:
    second_merge_differs.verify(call)


first_merge_argument = Written(
    "first_merge_argument",
    rubric=[
        "Says that before the first merge every cluster is a single point.",
        "Says that the nearest and the farthest pair are then the same pair, on any data.",
        "Concludes that both linkages merge the closest two points.",
        "Says that on a tie both have the same choices, and may break it differently.",
    ],
)

my_merges = Exercise(
    "my_merges",
    reference.my_merges,
    judge=judges.own_merge_list,
    personal=("STUDENT_ID",),
    variants=answers.respelt(reference.my_merges),
    mistakes=answers.OWN_WRONG,
    hints=hints.MY_MERGES,
)


@my_merges.test("the merges")
def test_my_merges(call: Call) -> None:
    my_merges.verify(call, "single")
