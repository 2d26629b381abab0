"""Turns what a render shows into a level's file.

Blender's exporters see only the viewport's scene, and each loses other things. So `reading` takes the objects and
their motion from a render's scene, the exporters write one still stand-in for each look, and `glb` or `fbx` then puts
the tree of objects and their clips into that file.
"""
