CREATE TABLE $lineitem AS
SELECT * FROM read_json('$data/lineitem/*.json', format = 'newline_delimited', columns = {
  l_shipdate: 'DATE', l_orderkey: 'BIGINT', l_partkey: 'BIGINT', l_suppkey: 'BIGINT', l_linenumber: 'INTEGER',
  l_quantity: 'DOUBLE', l_extendedprice: 'DOUBLE', l_discount: 'DOUBLE', l_tax: 'DOUBLE', l_returnflag: 'VARCHAR',
  l_linestatus: 'VARCHAR', l_commitdate: 'DATE', l_receiptdate: 'DATE', l_shipinstruct: 'VARCHAR',
  l_shipmode: 'VARCHAR', l_comment: 'VARCHAR'})
ORDER BY l_shipdate;

CREATE TABLE $orders AS
SELECT * FROM read_json('$data/orders/*.json', format = 'newline_delimited', columns = {
  o_orderdate: 'DATE', o_orderkey: 'BIGINT', o_custkey: 'BIGINT', o_orderstatus: 'VARCHAR', o_totalprice: 'DOUBLE',
  o_orderpriority: 'VARCHAR', o_clerk: 'VARCHAR', o_shippriority: 'INTEGER', o_comment: 'VARCHAR'})
ORDER BY o_orderdate;

CREATE TABLE $customer AS
SELECT * FROM read_json('$data/customer/*.json', format = 'newline_delimited', columns = {
  c_custkey: 'BIGINT', c_name: 'VARCHAR', c_address: 'VARCHAR', c_nationkey: 'BIGINT', c_phone: 'VARCHAR',
  c_acctbal: 'DOUBLE', c_mktsegment: 'VARCHAR', c_comment: 'VARCHAR'})
ORDER BY c_custkey;

CREATE TABLE $part AS
SELECT * FROM read_json('$data/part/*.json', format = 'newline_delimited', columns = {
  p_partkey: 'BIGINT', p_name: 'VARCHAR', p_mfgr: 'VARCHAR', p_brand: 'VARCHAR', p_type: 'VARCHAR',
  p_size: 'INTEGER', p_container: 'VARCHAR', p_retailprice: 'DOUBLE', p_comment: 'VARCHAR'})
ORDER BY p_partkey;

CREATE TABLE $supplier AS
SELECT * FROM read_json('$data/supplier/*.json', format = 'newline_delimited', columns = {
  s_suppkey: 'BIGINT', s_name: 'VARCHAR', s_address: 'VARCHAR', s_nationkey: 'BIGINT', s_phone: 'VARCHAR',
  s_acctbal: 'DOUBLE', s_comment: 'VARCHAR'})
ORDER BY s_suppkey;

CREATE TABLE $nation AS
SELECT * FROM read_json('$data/nation/*.json', format = 'newline_delimited', columns = {
  n_nationkey: 'BIGINT', n_name: 'VARCHAR', n_regionkey: 'BIGINT', n_comment: 'VARCHAR'})
ORDER BY n_nationkey;

CREATE TABLE $region AS
SELECT * FROM read_json('$data/region/*.json', format = 'newline_delimited', columns = {
  r_regionkey: 'BIGINT', r_name: 'VARCHAR', r_comment: 'VARCHAR'})
ORDER BY r_regionkey;

CHECKPOINT;
