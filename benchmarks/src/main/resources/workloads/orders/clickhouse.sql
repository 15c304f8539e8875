CREATE TABLE $orders (
  created_at DateTime64(3, 'UTC'),
  order_id String,
  merchant_id LowCardinality(String),
  customer_id String,
  channel LowCardinality(String),
  marketplace_id LowCardinality(Nullable(String)),
  payment_method LowCardinality(String),
  status LowCardinality(String),
  country LowCardinality(String),
  city LowCardinality(String),
  subtotal Float64,
  discount Float64,
  total Float64,
  quantity UInt16,
  items Array(LowCardinality(String)),
  items_sorted Array(LowCardinality(String)),
  items_set Array(LowCardinality(String)),
  tags Array(LowCardinality(String)),
  INDEX by_customer customer_id TYPE bloom_filter(0.01) GRANULARITY 1,
  INDEX by_tag tags TYPE text(tokenizer = 'array'),
  INDEX by_item items_set TYPE text(tokenizer = 'array'),
  INDEX by_merchant merchant_id TYPE text(tokenizer = 'array')
)
ENGINE = MergeTree
PARTITION BY toYYYYMM(created_at)
ORDER BY created_at
SETTINGS old_parts_lifetime = 1;

INSERT INTO $orders
SELECT
  created_at, order_id, merchant_id, customer_id, channel, marketplace_id, payment_method, status, country, city,
  subtotal, discount, total, quantity, items, arraySort(items), arraySort(arrayDistinct(items)),
  arraySort(arrayDistinct(tags))
FROM file('$data/orders/*.json', JSONEachRow, '
  created_at DateTime64(3, \'UTC\'), order_id String, merchant_id String, customer_id String, channel String,
  marketplace_id Nullable(String), payment_method String, status String, country String, city String,
  subtotal Float64, discount Float64, total Float64, quantity UInt16, items Array(String), tags Array(String)');

OPTIMIZE TABLE $orders FINAL;
