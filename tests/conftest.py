import os

# The same private examples on every run, here and in the commands that tests start.
os.environ.setdefault("DENDROGRADER_SEED", "1")
