"""Whole jobs on a workspace: building, adding a file, pairing, forecasting, closing a season."""
