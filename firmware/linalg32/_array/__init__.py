"""Making, indexing, arranging, reducing and printing matrices."""
