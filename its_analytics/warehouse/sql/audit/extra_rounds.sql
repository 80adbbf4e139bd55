SELECT event_n, format('It ends after round {}; {} ends after round {}.', m.rounds, extra, x.rounds) AS detail
FROM event_extras x JOIN minimums m USING (event_n)
WHERE m.rounds <> x.rounds
