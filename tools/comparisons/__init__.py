"""Six small scenes that Cycles and the game both draw."""
