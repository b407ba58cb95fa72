"""Making a recorded plan. These modules are in memory only meanwhile."""
