"""The tests, references, right variants and known mistakes of 06_cutting."""
