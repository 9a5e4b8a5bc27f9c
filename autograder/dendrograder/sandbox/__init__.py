"""Where student code runs. This package is all of `dendrograder` that its process ever loads.

`box` is the grader's side. `warm` is the parent of every submission's process, and `confinement`
shuts each one in, by way of `files` and `system_calls`, and `probe` proves it. With no fork,
`janitor` tidies up. `engines` runs Docker or Podman.
"""
