-- One row about this build. It is not part of the public tables.
-- format_version: The version of the warehouse's format.
-- fingerprint: A checksum of the inputs, the options and the program.
-- is_first: Whether there was no earlier build to compare with.
-- own_objects: The objects and columns that the files in data/sql created, one per line.
SELECT $version AS format_version, $fingerprint AS fingerprint, $first AS is_first, '' AS own_objects
