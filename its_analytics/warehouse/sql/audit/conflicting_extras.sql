SELECT event_n, format('{} excludes {}.', one.extra, other.extra) AS detail
FROM event_extras one JOIN event_extras other USING (event_n)
WHERE list_contains(one.excludes, other.extra)
