"""The tests, references, right variants and known mistakes of 01_by_hand."""
