-- Readings from 2024-03-01 on. Each of 40 devices reports 5 metrics 100 times an hour, so that rolling up by the hour
-- leaves a hundredth of the rows.
WITH drawn AS (
  SELECT i, i % 40 AS device, i // 40 % 5 AS metric, i // 20000 AS hour FROM range($first, $last) AS numbers(i)
)
SELECT
  iso(1709251200000 + i * 180) AS "at",
  'site-' || digits(device % 8, 2) AS site,
  'device-' || digits(device, 4) AS device,
  ['temperature', 'humidity', 'pressure', 'voltage', 'vibration'][1 + metric] AS metric,
  pick(draw(hour * 40 + device, 1), [0.9, 0.97], ['running', 'degraded', 'servicing']) AS state,
  round(20 * (1 + metric) + 5 * sin(hour / 4) + 3 * draw(i, 2), 2) AS value,
  (draw(i, 3) < 0.01)::INTEGER AS errors
FROM drawn
ORDER BY i;
