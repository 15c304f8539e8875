-- Ticket sales of several theatres, through a box office, a site, an app and resellers.
CREATE TABLE ticket_sales (
    sale     BIGINT,
    theatre  VARCHAR,
    patron   VARCHAR,
    outlet   VARCHAR,
    reseller VARCHAR,
    price    NUMERIC,
    rebate   NUMERIC,
    state    VARCHAR,
    sold_at  TIMESTAMPTZ
);

CREATE MATERIALIZED VIEW outlet_hours AS
SELECT theatre, outlet, reseller, window_start AS hour,
       count(*) AS sales,
       sum(price - rebate) AS takings,
       round(avg(price - rebate), 2) AS usual_sale,
       count(DISTINCT patron) AS patrons,
       count(*) FILTER (WHERE state = 'returned') AS returns
FROM TUMBLE(ticket_sales, sold_at, INTERVAL '1 hour')
WHERE state <> 'void'
GROUP BY theatre, outlet, reseller, window_start;

-- Each outlet's part of its theatre's hour.
CREATE MATERIALIZED VIEW outlet_shares AS
SELECT theatre, hour, outlet, reseller, takings,
       round(100 * takings / sum(takings) OVER (PARTITION BY theatre, hour), 1) AS percent
FROM outlet_hours;

CREATE MATERIALIZED VIEW outlet_pulse AS
SELECT theatre, outlet, window_start, count(*) AS sales
FROM TUMBLE(ticket_sales, sold_at, INTERVAL '10 minutes')
GROUP BY theatre, outlet, window_start;

-- Ten minutes in which an outlet sold less than a quarter of what it did just before.
CREATE MATERIALIZED VIEW outlet_slumps AS
SELECT theatre, outlet, window_start, sales, lag(sales) OVER recent AS sales_before
FROM outlet_pulse
WHERE 4 * sales < lag(sales) OVER recent
WINDOW recent AS (PARTITION BY theatre, outlet ORDER BY window_start);
