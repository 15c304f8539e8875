-- What did the shop take on each of the last five whole days, and from how many shoppers?
SELECT day::date, revenue, shoppers, round(revenue / shoppers, 2) AS per_shopper
FROM revenue_by_day JOIN shoppers_by_day USING (day)
WHERE day >= current_date - 5 AND day < current_date ORDER BY 1;

-- How does today compare with yesterday up to this minute?
SELECT sum(revenue) FILTER (WHERE minute >= current_date) AS today,
       sum(revenue) FILTER (WHERE minute <= now() - INTERVAL '1 day') AS yesterday
FROM revenue_by_minute WHERE minute >= current_date - 1;

-- A large purchase from three days ago arrives late.
INSERT INTO purchases VALUES (0, 1, 1000000.00, now() - INTERVAL '3 days');

-- The view has it at once, on its own day.
SELECT day::date, revenue FROM revenue_by_day ORDER BY revenue DESC LIMIT 1;

-- The amount was a slip, and is corrected.
UPDATE purchases SET amount = 100.00 WHERE id = 0;

-- So is the view.
SELECT day::date, revenue FROM revenue_by_day WHERE day = current_date - 3;
