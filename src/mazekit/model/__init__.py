"""The data types: each is checked once, and never changes."""
