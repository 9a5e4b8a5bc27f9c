"""The tests, references, right variants and known mistakes of 04_ward."""
