"""What a course declares: its notebooks, test suites, stored examples and settings."""
