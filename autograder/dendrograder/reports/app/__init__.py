"""The marking app: pages over a results folder, which save to its journal of typed marks.

`workspace` and `questions` are what it shows, `forms` turns what was entered into edits, `views`
joins the two, and `server` decides who may ask.
"""
