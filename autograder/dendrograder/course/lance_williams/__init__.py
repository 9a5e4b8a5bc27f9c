"""The tests, references, right variants and known mistakes of 03_lance_williams."""
