"""The host side of linalg32: command line, link to a board, and builds."""
