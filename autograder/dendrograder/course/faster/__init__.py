"""The tests, references, right variants and known mistakes of 07_faster."""
