-- 50,000 purchases over the last 30 days, the same on every run but for the dates. Raise the count for more.
INSERT INTO purchases
SELECT n,
       n * 7919 % 4001,
       (n * n % 18973 + 499) * 0.01,
       date_trunc('minute', now()) - (n * 104729 % 2592000) * INTERVAL '1 second'
FROM generate_series(1::bigint, 50000) AS n;
