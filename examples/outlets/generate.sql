-- A sale each second for six hours. From 20:00 to 20:10 the Lyric's app all but stops.
INSERT INTO ticket_sales
SELECT n, theatre, 'patron-' || n * n % 2999, outlet,
       CASE WHEN outlet = 'reseller' THEN (ARRAY['seatswap', 'lastcall'])[1 + n / 14 % 2] END,
       15 + n * 31 % 70 + 0.50,
       CASE WHEN n % 9 = 0 THEN 5.00 ELSE 0.00 END,
       CASE n % 47 WHEN 0 THEN 'void' WHEN 1 THEN 'returned' ELSE 'paid' END,
       TIMESTAMPTZ '2025-03-07 16:00Z' + n * INTERVAL '1 second'
FROM (SELECT n,
             (ARRAY['Lyric', 'Orpheum'])[1 + n % 2] AS theatre,
             (ARRAY['site', 'site', 'site', 'app', 'app', 'box office', 'reseller'])[1 + n % 7] AS outlet
      FROM generate_series(0, 21599) AS n) AS seconds
WHERE NOT (theatre = 'Lyric' AND outlet = 'app' AND n BETWEEN 14430 AND 14999);
