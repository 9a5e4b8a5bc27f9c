"""The process in which answers run: the wire to it, its limits, and library tripwires."""

# The limits, unless a course chooses others.
SECONDS = 2.0  # of CPU time, for one call on a small input
MEMORY_MB = 512  # leaves room for the grader in Gradescope's 768
