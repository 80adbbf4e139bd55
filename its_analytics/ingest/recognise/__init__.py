"""The stage `recognise`: a `Reading` for each sheet."""
