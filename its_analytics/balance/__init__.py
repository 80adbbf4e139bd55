"""The skill-adjusted model of factions and scenarios: pure functions on arrays."""
