SELECT sum(revenue) FROM revenue_by_day WHERE day BETWEEN date_trunc('day', now() - INTERVAL '7 days') AND now();
SELECT (SELECT sum(revenue) FROM revenue_by_day WHERE day >= current_date - $1)
     / (SELECT sum(shoppers) FROM shoppers_by_day WHERE day >= current_date - $1);
SELECT hour, revenue FROM revenue_by_hour WHERE hour > now() - $1 * INTERVAL '1 hour' ORDER BY hour;
SELECT count(*), avg(amount), max(bought_at) FROM purchases WHERE bought_at > now() - INTERVAL '1 hour' AND shopper > $1;
SELECT * FROM purchases WHERE id = $1;
