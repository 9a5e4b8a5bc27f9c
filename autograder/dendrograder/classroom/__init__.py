"""A whole class: which attempt counts, stored results, typed marks, lateness and gradebooks."""
