"""The stage `read` turns a file's bytes into sheets of text. Each format has its own module."""
