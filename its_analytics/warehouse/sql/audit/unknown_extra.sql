SELECT event_n, extra
FROM event_extras
WHERE NOT offered
