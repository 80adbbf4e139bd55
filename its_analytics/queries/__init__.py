"""Each question that a user can ask of a warehouse, once: for the commands, the site and Python."""
