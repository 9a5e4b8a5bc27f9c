"""09_in_practice: a messy table, and whether its clusters are real."""
