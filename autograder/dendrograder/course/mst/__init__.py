"""The tests, references, right variants and known mistakes of 05_mst."""
