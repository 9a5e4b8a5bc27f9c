"""The answers to 01_by_hand."""

LINE = [0, 1, 5, 6]
STUDENT_ID = "model-answer"

line_distances = [[0, 1, 5, 6], [1, 0, 4, 5], [5, 4, 0, 1], [6, 5, 1, 0]]
line_merges = [({0}, {1}, 1), ({5}, {6}, 1), ({0, 1}, {5, 6}, 4)]
line_merges_complete = [({0}, {1}, 1), ({5}, {6}, 1), ({0, 1}, {5, 6}, 6)]
dendrogram_reading = {"height": 7, "count": 5, "members": {"C", "F", "G"}}
line_linkage = [[0, 1, 1, 2], [2, 3, 1, 2], [4, 5, 4, 4]]
second_merge_differs = [0, 2, 5, 9]
my_merges = [
    ({34}, {36}, 2),
    ({15}, {23}, 8),
    ({5}, {15, 23}, 10),
    ({5, 15, 23}, {34, 36}, 11),
    ({5, 15, 23, 34, 36}, {49}, 13),
]
