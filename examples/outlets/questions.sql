-- Where did the Lyric's takings come from between seven and eight?
SELECT outlet, reseller, takings, percent FROM outlet_shares
WHERE theatre = 'Lyric' AND hour = '2025-03-07 19:00Z' ORDER BY takings DESC;

-- Did any outlet break down?
SELECT * FROM outlet_slumps;

-- What was the best half hour, starting on any tenth minute?
SELECT window_start, window_end, sum(price - rebate) AS takings
FROM HOP(ticket_sales, sold_at, INTERVAL '10 minutes', INTERVAL '30 minutes')
GROUP BY 1, 2 ORDER BY 3 DESC, 1 LIMIT 1;
