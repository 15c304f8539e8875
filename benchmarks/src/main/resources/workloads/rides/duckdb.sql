CREATE TEMPORARY TABLE raw AS
SELECT * FROM read_json('$data/rides/*.json', format = 'newline_delimited', columns = {
  __time: 'TIMESTAMP', ride_id: 'BIGINT', driver_id: 'BIGINT', vendor: 'VARCHAR', payment: 'VARCHAR',
  car_class: 'VARCHAR', pickup_zone: 'INTEGER', dropoff_zone: 'INTEGER', pickup_lat: 'DOUBLE', pickup_lon: 'DOUBLE',
  passengers: 'INTEGER', distance_km: 'DOUBLE', duration_s: 'INTEGER', fare: 'DOUBLE', tip: 'DOUBLE',
  tolls: 'DOUBLE', surge: 'DOUBLE', rating: 'INTEGER'});

CREATE TYPE vendor AS ENUM (SELECT DISTINCT vendor FROM raw WHERE vendor IS NOT NULL ORDER BY 1);
CREATE TYPE payment AS ENUM (SELECT DISTINCT payment FROM raw WHERE payment IS NOT NULL ORDER BY 1);
CREATE TYPE car_class AS ENUM (SELECT DISTINCT car_class FROM raw WHERE car_class IS NOT NULL ORDER BY 1);

CREATE TABLE $rides AS
SELECT * REPLACE (
  vendor::vendor AS vendor, payment::payment AS payment, car_class::car_class AS car_class)
FROM raw
ORDER BY __time;

CHECKPOINT;
