"""The kinds of problem. Every `Kind` in a module of this folder is in the bank."""
