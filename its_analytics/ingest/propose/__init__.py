"""Working out how a file that we do not recognise could be read. A user confirms it; a build never guesses."""
