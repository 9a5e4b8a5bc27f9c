"""The instructor's own gradebook export: read it, match it to the class, and fill in a copy."""
