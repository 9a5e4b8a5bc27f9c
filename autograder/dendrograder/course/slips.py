"""Names for mistakes that turn up in more than one exercise."""

from dendrolab.checking.findings import Slip

MANHATTAN = Slip(
    "manhattan",
    "the distances are Manhattan, not Euclidean",
    "how far is (0, 0) from (3, 4) in a straight line, and what does your code say?",
)
OTHER_METHOD = Slip(
    "other_method",
    "it uses another linkage's formula",
    "which of the distances between two clusters does this linkage keep? Which branch runs?",
)
ONE_MEMBER = Slip(
    "one_member",
    "it looks at only some members of a cluster",
    "how many pairs are there with one point in each cluster, and how many does your code visit?",
)
SUM_FOR_MEAN = Slip(
    "mean_divisor",
    "average linkage divides by the wrong count",
    "how many distances go into the sum, for clusters of 2 and 3 points?",
)
FARTHEST = Slip(
    "farthest_pair",
    "it picks the farthest pair of clusters",
    "the linkage says how far apart two clusters are. Which pair merges next, under every linkage?",
)
NEIGHBOURS_ONLY = Slip(
    "pairs_skipped",
    "some pairs of clusters are never compared",
    "write down the pairs that your loops visit for four clusters. Are all six there?",
)
ROW_NOT_COLUMN = Slip(
    "row_not_column",
    "after a merge, only one half of the matrix is updated",
    "the matrix is symmetric before the merge. Is it still afterwards?",
)
STALE_DISTANCES = Slip(
    "stale_distances",
    "a merged cluster keeps the distances of one of its halves",
    "after a merge, where are the new cluster's distances to the others worked out?",
)
STALE_INDICES = Slip(
    "stale_indices",
    "positions are used after a deletion has shifted them",
    "once one item has left a list, where are the items that came after it?",
)
POSITIONS_FOR_IDS = Slip(
    "positions_for_ids",
    "Z holds positions in a list, not cluster ids",
    "a position changes as clusters merge, and an id never does. Which one goes into Z?",
)
IDS_FROM_ONE = Slip(
    "ids_from_one",
    "the cluster ids are off by one",
    "the points are 0 to n - 1. Which id does the first new cluster get?",
)
MEAN_OF_MEANS = Slip(
    "mean_of_means",
    "average linkage weights the two halves equally",
    "how many points does each half of a merged cluster stand for?",
)
SIZES_EARLY = Slip(
    "sizes_early",
    "the sizes are updated before the distances that need them",
    "when the new distances are worked out, do the sizes still describe the two halves?",
)
PADDED = Slip(
    "small_scale",
    "a small constant in a denominator swamps very small numbers",
    "can this denominator be zero at all? What does adding to it do when the data is tiny?",
)
COLUMN_ORDER = Slip(
    "column_order",
    "the values come in the wrong order",
    "in which order does the docstring list them?",
)
