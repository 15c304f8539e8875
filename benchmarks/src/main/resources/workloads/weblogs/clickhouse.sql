CREATE TABLE $hits (
  __time DateTime64(3, 'UTC'), user_id Int64, session_id Int64, ip String, host LowCardinality(String), path String,
  url String, referrer Nullable(String), method LowCardinality(String), status Int32, bytes Int64,
  latency_ms Float64, cache LowCardinality(String), user_agent String, browser LowCardinality(String),
  os LowCardinality(String), device LowCardinality(String), country LowCardinality(String),
  region LowCardinality(String), language LowCardinality(String), screen_width Int32, is_bot Int32,
  search_phrase Nullable(String), utm_source LowCardinality(Nullable(String)), utm_campaign Nullable(String),
  error_code Nullable(Int32), cart_value Nullable(Float64), experiments Array(LowCardinality(String)),
  INDEX by_user user_id TYPE bloom_filter(0.01) GRANULARITY 1, INDEX by_ip ip TYPE bloom_filter(0.01) GRANULARITY 1
)
ENGINE = MergeTree
PARTITION BY toYYYYMM(__time)
ORDER BY __time;

INSERT INTO $hits SELECT * FROM file('$data/hits/*.json', JSONEachRow);

OPTIMIZE TABLE $hits FINAL;
