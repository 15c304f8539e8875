CREATE TABLE $lineitem (
  l_shipdate Date, l_orderkey Int64, l_partkey Int64, l_suppkey Int64, l_linenumber Int32, l_quantity Float64,
  l_extendedprice Float64, l_discount Float64, l_tax Float64, l_returnflag LowCardinality(String),
  l_linestatus LowCardinality(String), l_commitdate Date, l_receiptdate Date, l_shipinstruct LowCardinality(String),
  l_shipmode LowCardinality(String), l_comment String
)
ENGINE = MergeTree
ORDER BY l_shipdate;

INSERT INTO $lineitem SELECT * FROM file('$data/lineitem/*.json', JSONEachRow);

OPTIMIZE TABLE $lineitem FINAL;

CREATE TABLE $orders (
  o_orderdate Date, o_orderkey Int64, o_custkey Int64, o_orderstatus LowCardinality(String), o_totalprice Float64,
  o_orderpriority LowCardinality(String), o_clerk String, o_shippriority Int32, o_comment String
)
ENGINE = MergeTree
ORDER BY o_orderdate;

INSERT INTO $orders SELECT * FROM file('$data/orders/*.json', JSONEachRow);

OPTIMIZE TABLE $orders FINAL;

CREATE TABLE $customer (
  c_custkey Int64, c_name String, c_address String, c_nationkey Int64, c_phone String, c_acctbal Float64,
  c_mktsegment LowCardinality(String), c_comment String
)
ENGINE = MergeTree
ORDER BY c_custkey;

INSERT INTO $customer SELECT * FROM file('$data/customer/*.json', JSONEachRow);

OPTIMIZE TABLE $customer FINAL;

CREATE TABLE $part (
  p_partkey Int64, p_name String, p_mfgr LowCardinality(String), p_brand LowCardinality(String),
  p_type LowCardinality(String), p_size Int32, p_container LowCardinality(String), p_retailprice Float64,
  p_comment String
)
ENGINE = MergeTree
ORDER BY p_partkey;

INSERT INTO $part SELECT * FROM file('$data/part/*.json', JSONEachRow);

OPTIMIZE TABLE $part FINAL;

CREATE TABLE $supplier (
  s_suppkey Int64, s_name String, s_address String, s_nationkey Int64, s_phone String, s_acctbal Float64,
  s_comment String
)
ENGINE = MergeTree
ORDER BY s_suppkey;

INSERT INTO $supplier SELECT * FROM file('$data/supplier/*.json', JSONEachRow);

OPTIMIZE TABLE $supplier FINAL;

CREATE TABLE $nation (
  n_nationkey Int64, n_name String, n_regionkey Int64, n_comment String
)
ENGINE = MergeTree
ORDER BY n_nationkey;

INSERT INTO $nation SELECT * FROM file('$data/nation/*.json', JSONEachRow);

OPTIMIZE TABLE $nation FINAL;

CREATE TABLE $region (
  r_regionkey Int64, r_name String, r_comment String
)
ENGINE = MergeTree
ORDER BY r_regionkey;

INSERT INTO $region SELECT * FROM file('$data/region/*.json', JSONEachRow);

OPTIMIZE TABLE $region FINAL;
