"""The Python API. Each method runs the function of its name in `commands`. docs/reference/python.md is the manual."""
