"""Trying a matrix file on a board."""
