"""The tests, references, right variants and known mistakes of 02_naive."""
