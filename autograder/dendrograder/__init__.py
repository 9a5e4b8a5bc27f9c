"""The instructor's side of Dendrolab: hidden tests, grading and publishing."""

__version__ = "0.2.0"
