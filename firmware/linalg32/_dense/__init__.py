"""Decompositions of dense matrices, and the solvers around them."""
