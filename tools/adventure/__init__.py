"""The art and the levels of games/adventure. Positions are Blender's: X east, Y north and Z up."""
