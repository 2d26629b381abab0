"""The maps of games/arena."""
