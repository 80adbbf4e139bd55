"""The stage `reshape`: it applies each `Reading` to its sheet."""
