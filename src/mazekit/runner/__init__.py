"""Running other people's programs on mazes, and grading them."""
