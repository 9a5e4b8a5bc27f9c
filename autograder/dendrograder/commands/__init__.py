"""The command line, and the adapters for pytest and Gradescope."""
