"""The queries that the commands and the site share, and the names and filters that users give them."""
