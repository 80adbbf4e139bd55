"""Running events: Swiss pairing and the simulator."""
