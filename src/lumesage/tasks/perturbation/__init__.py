"""Task 8: keep an answer when only the form changes, and change it when a fact does.

A perturbed item names its base, and its reference says whether it `expects` the same answer or a
change. Each is judged against its own reference; scoring then pairs it with its base.
"""
