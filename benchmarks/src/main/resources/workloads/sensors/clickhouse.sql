CREATE TABLE $readings (
  __time DateTime('UTC'), site LowCardinality(String), device LowCardinality(String), metric LowCardinality(String),
  state LowCardinality(String), samples Int64, total Float64, peak Float64, errors Int64
)
ENGINE = MergeTree
ORDER BY __time;

INSERT INTO $readings
SELECT toStartOfHour(at), site, device, metric, state, count(), sum(value), max(value), sum(errors)
FROM file('$data/readings/*.json', JSONEachRow, '
  at DateTime64(3, \'UTC\'), site String, device String, metric String, state String, value Float64, errors Int32')
GROUP BY ALL;

OPTIMIZE TABLE $readings FINAL;
