SELECT event_n, one.extra, other.extra AS other
FROM event_extras one JOIN event_extras other USING (event_n)
WHERE list_contains(one.excludes, other.extra)
