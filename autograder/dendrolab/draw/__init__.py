"""Pictures for notebooks. Each takes lists or arrays, and draws on `ax` or on a new figure."""

from dendrolab.draw.clouds import matrix, points, spanning_tree
from dendrolab.draw.style import panels
from dendrolab.draw.trees import dendrogram, merges
from dendrolab.draw.words import describe

__all__ = ["dendrogram", "describe", "matrix", "merges", "panels", "points", "spanning_tree"]
