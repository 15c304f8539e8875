-- Taxi rides over the 366 days of 2024, in random order of time.
WITH drawn AS (
  SELECT
    i,
    skewed(draw(i, 1), 260, 10) AS pickup_zone,
    round(0.4 - 4 * ln(1 - draw(i, 2)), 2) AS distance_km,
    pick(draw(i, 3), [0.85, 0.93, 0.98], [1.0, 1.25, 1.5, 2.0])::DOUBLE AS surge,
    pick(draw(i, 4), [0.7, 0.92], ['card', 'cash', 'wallet']) AS payment
  FROM range($first, $last) AS numbers(i)
), priced AS (
  SELECT *, round((3 + 1.8 * distance_km + 2 * draw(i, 5)) * surge, 2) AS fare FROM drawn
)
SELECT
  iso(1704067200000 + 1000 * floor(366 * 86400 * draw(i, 0))) AS __time,
  i + 1 AS ride_id,
  100000 + skewed(draw(i, 6), 50000, 20000) AS driver_id,
  pick(draw(i, 7), [0.5, 0.85], ['north', 'metro', 'harbour']) AS vendor,
  payment,
  pick(draw(i, 8), [0.7, 0.88, 0.96], ['standard', 'large', 'electric', 'executive']) AS car_class,
  pickup_zone,
  (pickup_zone + skewed(draw(i, 9), 260, 6)) % 260 AS dropoff_zone,
  round(51.3 + 0.4 * draw(pickup_zone, 60) + 0.01 * draw(i, 10), 6) AS pickup_lat,
  round(-0.4 + 0.6 * draw(pickup_zone, 61) + 0.01 * draw(i, 11), 6) AS pickup_lon,
  pick(draw(i, 12), [0.7, 0.85, 0.92, 0.96, 0.99], [1, 2, 3, 4, 5, 6]) AS passengers,
  distance_km,
  floor(90 + distance_km * (100 + 140 * draw(i, 13)))::BIGINT AS duration_s,
  fare,
  if(payment = 'cash', 0.0, round(fare * 0.25 * draw(i, 14), 2)) AS tip,
  if(draw(i, 15) < 0.06, 6.5, 0.0)::DOUBLE AS tolls,
  surge,
  if(draw(i, 16) < 0.35, pick(draw(i, 17), [0.03, 0.06, 0.14, 0.4], [1, 2, 3, 4, 5]), NULL) AS rating
FROM priced
ORDER BY i;
