"""The files that matrices and models are kept in."""
