-- Requests to 200 sites over the 30 days from 2024-06-01. The user decides the address, the browser and the country.
WITH drawn AS (
  SELECT
    i,
    skewed(draw(i, 1), ceil($rows / 5), 1 + $rows / 2000) AS visitor,
    skewed(draw(i, 2), 200, 3) AS site,
    skewed(draw(i, 3), 200000, 20) AS page,
    pick(draw(i, 4), [0.86, 0.92, 0.95, 0.985, 0.995], [200, 304, 301, 404, 500, 503]) AS status,
    draw(i, 5) < 0.08 AS has_campaign
  FROM range($first, $last) AS numbers(i)
), shaped AS (
  SELECT
    *,
    skewed(draw(visitor, 60), 3000, 4) AS agent,
    'www.' || word(site * 37 % 10000) || pick(draw(site, 61), [0.6, 0.8], ['.com', '.org', '.co.uk']) AS host,
    '/' || word(page % 40 * 13) || '/' || word(page * 7 % 10000) || '-' || word(page * 31 % 9973) || '/' || page AS path
  FROM drawn
)
SELECT
  iso(1717200000000 + floor(30 * (i + draw(i, 0)) * 86400000 / $rows)) AS __time,
  (hash(visitor + 7)::HUGEINT - 9223372036854775808)::BIGINT AS user_id,
  (hash(visitor * 4096 + i * 120 // $rows) >> 1)::BIGINT AS session_id,
  concat_ws('.', 11 + hash(visitor) % 200, (hash(visitor) >> 8) % 256, (hash(visitor) >> 16) % 256,
            (hash(visitor) >> 24) % 256) AS ip,
  host,
  path,
  'https://' || host || path || '?sort=' || word(skewed(draw(i, 6), 12, 1)) || '&filter=' || word(skewed(draw(i, 7), 10000, 30))
    || if(draw(i, 8) < 0.7, printf('&trace=%012x', hash(i) >> 16), '') AS url,
  if(draw(i, 9) < 0.4,
     'https://' || word(skewed(draw(i, 10), 5000, 2)) || '.net/' || word(skewed(draw(i, 11), 10000, 5)), NULL) AS referrer,
  pick(draw(i, 12), [0.88, 0.97, 0.99], ['GET', 'POST', 'PUT', 'DELETE']) AS method,
  status,
  floor(400 / pow(1 - draw(i, 13), 0.9))::BIGINT AS bytes,
  round(4 + 30 * -ln(1 - draw(i, 14)) / pow(1 - draw(i, 15), 0.2), 3) AS latency_ms,
  pick(draw(i, 16), [0.6, 0.9], ['HIT', 'MISS', 'BYPASS']) AS cache,
  'Mozilla/5.0 (' || ['Windows NT 10.0; Win64; x64', 'Linux; Android 14', 'iPhone; CPU iPhone OS 17_5 like Mac OS X',
    'Macintosh; Intel Mac OS X 10_15_7', 'X11; Linux x86_64'][1 + agent % 5] || ') AppleWebKit/537.36 (KHTML, like Gecko) '
    || ['Chrome', 'Safari', 'Firefox', 'Edge'][1 + agent % 4] || '/' || (100 + agent % 29) || '.0.' || agent AS user_agent,
  ['Chrome', 'Safari', 'Firefox', 'Edge'][1 + agent % 4] AS browser,
  ['Windows', 'Android', 'iOS', 'macOS', 'Linux'][1 + agent % 5] AS os,
  ['desktop', 'phone', 'phone', 'desktop', 'desktop'][1 + agent % 5] AS device,
  'C' || digits(skewed(draw(visitor, 62), 120, 2), 3) AS country,
  'R' || digits(skewed(draw(visitor, 62), 2400, 40), 4) AS region,
  'l' || digits(skewed(draw(visitor, 63), 40, 1), 2) AS language,
  [1920, 390, 412, 1440, 1366, 360, 2560][1 + agent % 7] AS screen_width,
  (draw(visitor, 59) < 0.05)::INTEGER AS is_bot,
  if(draw(i, 17) < 0.12,
     word(skewed(draw(i, 18), 10000, 3)) || ' ' || word(skewed(draw(i, 19), 2000, 1)), NULL) AS search_phrase,
  if(has_campaign, word(skewed(draw(i, 20), 30, 1)), NULL) AS utm_source,
  if(has_campaign, 'campaign-' || skewed(draw(i, 21), 4000, 10), NULL) AS utm_campaign,
  if(status >= 500, 1000 + skewed(draw(i, 22), 60, 2), NULL) AS error_code,
  if(draw(i, 23) < 0.02, round(15 / pow(1 - draw(i, 24), 0.5), 2), NULL) AS cart_value,
  list_transform(range(4 + (hash(i + 3) % 17)::BIGINT),
    lambda k: 'exp-' || digits(skewed(draw(i, 30 + k), 3000, 60), 4)) AS experiments
FROM shaped
ORDER BY i;
