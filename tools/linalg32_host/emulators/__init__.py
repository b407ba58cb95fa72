"""Programs that play a board: the virtual board and the x64 interpreter."""
