SELECT event_n, m.rounds, extra, x.rounds AS due
FROM event_extras x JOIN minimums m USING (event_n)
WHERE m.rounds <> x.rounds
