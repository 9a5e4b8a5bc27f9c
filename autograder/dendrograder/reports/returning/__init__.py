"""Feedback in the form that each learning platform takes back."""
