CREATE TABLE $rides (
  __time DateTime64(3, 'UTC'), ride_id Int64, driver_id Int64, vendor LowCardinality(String),
  payment LowCardinality(String), car_class LowCardinality(String), pickup_zone Int32, dropoff_zone Int32,
  pickup_lat Float64, pickup_lon Float64, passengers Int32, distance_km Float64, duration_s Int32, fare Float64,
  tip Float64, tolls Float64, surge Float64, rating Nullable(Int32)
)
ENGINE = MergeTree
PARTITION BY toYYYYMM(__time)
ORDER BY __time;

INSERT INTO $rides SELECT * FROM file('$data/rides/*.json', JSONEachRow);

OPTIMIZE TABLE $rides FINAL;
