-- Sorted by time. Every bounded set of strings is an ENUM, in alphabetical order.
CREATE TEMPORARY TABLE raw AS
SELECT * FROM $source;

CREATE TYPE merchant_id AS ENUM (SELECT DISTINCT merchant_id FROM raw ORDER BY 1);
CREATE TYPE channel AS ENUM (SELECT DISTINCT channel FROM raw ORDER BY 1);
CREATE TYPE marketplace_id AS ENUM (SELECT DISTINCT marketplace_id FROM raw WHERE marketplace_id IS NOT NULL ORDER BY 1);
CREATE TYPE payment_method AS ENUM (SELECT DISTINCT payment_method FROM raw ORDER BY 1);
CREATE TYPE status AS ENUM (SELECT DISTINCT status FROM raw ORDER BY 1);
CREATE TYPE country AS ENUM (SELECT DISTINCT country FROM raw ORDER BY 1);
CREATE TYPE city AS ENUM (SELECT DISTINCT city FROM raw ORDER BY 1);
CREATE TYPE item AS ENUM (SELECT DISTINCT unnest(items) FROM raw ORDER BY 1);
CREATE TYPE tag AS ENUM (SELECT DISTINCT unnest(tags) FROM raw ORDER BY 1);

CREATE TABLE $orders AS
SELECT
  created_at, order_id, merchant_id::merchant_id AS merchant_id, customer_id, channel::channel AS channel,
  marketplace_id::marketplace_id AS marketplace_id, payment_method::payment_method AS payment_method,
  status::status AS status, country::country AS country, city::city AS city, subtotal, discount, total, quantity,
  items::item[] AS items,
  list_sort(items::item[]) AS items_sorted,
  list_sort(list_distinct(items::item[])) AS items_set,
  list_sort(list_distinct(tags::tag[])) AS tags
FROM raw
ORDER BY created_at;

CHECKPOINT;
