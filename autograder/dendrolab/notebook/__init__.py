"""From a file to cells, and from cells to the statements to run. Nothing here starts a process."""
