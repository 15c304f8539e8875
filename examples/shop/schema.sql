-- A web shop's purchases. An insert with a known id replaces that purchase.
CREATE TABLE purchases (
    id        BIGINT PRIMARY KEY,
    shopper   INTEGER NOT NULL,
    amount    NUMERIC NOT NULL,
    bought_at TIMESTAMPTZ NOT NULL
);

-- Revenue at three grains, each view built on the one before.
CREATE MATERIALIZED VIEW revenue_by_minute AS
SELECT date_trunc('minute', bought_at) AS minute, sum(amount) AS revenue FROM purchases GROUP BY 1;

CREATE MATERIALIZED VIEW revenue_by_hour AS
SELECT date_trunc('hour', minute) AS hour, sum(revenue) AS revenue FROM revenue_by_minute GROUP BY 1;

CREATE MATERIALIZED VIEW revenue_by_day AS
SELECT date_trunc('day', hour) AS day, sum(revenue) AS revenue FROM revenue_by_hour GROUP BY 1;

-- Who buys twice in a day counts once.
CREATE MATERIALIZED VIEW shoppers_by_day AS
SELECT date_trunc('day', bought_at) AS day, count(DISTINCT shopper) AS shoppers FROM purchases GROUP BY 1;
