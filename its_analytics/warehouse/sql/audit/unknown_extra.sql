SELECT event_n, format('{} is not an extra of this season.', extra) AS detail
FROM event_extras
WHERE NOT offered
