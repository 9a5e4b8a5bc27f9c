"""The tests, references, right variants and known mistakes of 08_beyond."""
