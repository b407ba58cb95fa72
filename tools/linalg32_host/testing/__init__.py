"""The fixtures of the pytest plugin. docs/project.md describes them."""
