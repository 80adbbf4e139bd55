"""Who played, with what, and in which event."""
