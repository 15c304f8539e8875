-- One query for each common use of the operators. $period stands for a condition on the time.

SELECT COUNT(*) AS n, SUM(amount), MIN(amount), MAX(size), AVG(size) FROM events WHERE $period;

SELECT kind, COUNT(*) AS n, SUM(amount) AS amount FROM events
WHERE $period AND place = 'place-3' GROUP BY kind ORDER BY amount DESC;

SELECT TIME_FLOOR(__time, 'PT1H') AS t, SUM(size), AVG(amount) FROM "events"
WHERE $period AND kind IN ('kind-0', 'kind-2') AND source IS NOT NULL GROUP BY 1 ORDER BY 1;

SELECT FLOOR(__time TO DAY), kind, source, COUNT(*) FROM events
WHERE $period AND kind <> 'kind-1' GROUP BY 1, 2, 3 ORDER BY 1, 2, 3 LIMIT 20;

SELECT visitor, SUM(amount) AS amount FROM events WHERE $period GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10;

SELECT place, COUNT(DISTINCT visitor) AS visitors FROM events
WHERE $period AND (size > 15 OR amount BETWEEN 10 AND 99.5) GROUP BY place HAVING COUNT(*) > 0 ORDER BY 2 DESC LIMIT 5;

SELECT COUNT(DISTINCT visitor), COUNT(*) FILTER (WHERE kind = 'kind-0'),
  SUM(CASE WHEN size < 5 THEN amount * 2 ELSE amount - size END) / COUNT(*)
FROM events WHERE $period;

SELECT __time, id, kind, amount, steps FROM events WHERE $period AND place = 'place-1' ORDER BY __time DESC LIMIT 10;

SELECT * FROM events WHERE $period AND (visitor = 'visitor-7' OR id = 'none');

SELECT id, amount FROM events WHERE $period AND id LIKE '%a%' ORDER BY amount DESC, id LIMIT 5;

SELECT steps, COUNT(*) AS n, SUM(amount) FROM events WHERE $period GROUP BY 1 ORDER BY n DESC;

SELECT labels, COUNT(*) FROM events WHERE $period AND steps = 'step-1' GROUP BY 1 ORDER BY 2 DESC LIMIT 10;

SELECT MV_TO_STRING(steps, ','), COUNT(*) FROM events WHERE $period GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10;

SELECT MV_LENGTH(steps), COUNT(*) FROM events
WHERE $period AND MV_OVERLAP(labels, ARRAY['label-1', 'label-2']) AND NOT MV_CONTAINS(steps, 'step-0') GROUP BY 1;

SELECT step, COUNT(*) FROM events CROSS JOIN UNNEST(MV_TO_ARRAY(steps)) AS u (step) WHERE $period GROUP BY step;

WITH totals AS (SELECT kind, source, SUM(amount) AS amount FROM events WHERE $period GROUP BY 1, 2)
SELECT kind, ROUND(amount, 2), RANK() OVER (PARTITION BY kind ORDER BY amount DESC), LAG(amount) OVER (ORDER BY amount)
FROM totals LIMIT 10;

SELECT a.kind, COALESCE(a.n - b.n, 0) AS change
FROM (SELECT kind, COUNT(*) AS n FROM events WHERE $period GROUP BY 1) a
LEFT JOIN (SELECT kind, COUNT(*) AS n FROM events WHERE $period AND size = 3 GROUP BY 1) b ON a.kind = b.kind;

SELECT UPPER(source), CAST(amount / 100 AS BIGINT), MAX(__time) FROM events WHERE $period GROUP BY 1, 2 LIMIT 10;

SELECT kind, COUNT(*) FROM events WHERE $period GROUP BY 1 ORDER BY 2 DESC;

SELECT EXTRACT(HOUR FROM __time), size, COUNT(source), AVG(amount) FROM events WHERE $period GROUP BY 1, 2 ORDER BY 1, 2;

SELECT MV_TO_STRING(labels, ','), place, COUNT(*), MAX(amount) FROM events WHERE $period GROUP BY 1, 2 ORDER BY 3 DESC LIMIT 5;

SELECT e.kind, SUM(e.amount / s.usual) FROM events e
JOIN (SELECT size, AVG(amount) AS usual FROM events WHERE $period GROUP BY 1) s ON e.size = s.size
WHERE $period AND e.id LIKE '%a0b%' GROUP BY 1;
