CREATE TEMPORARY TABLE raw AS
SELECT * FROM read_json('$data/hits/*.json', format = 'newline_delimited', columns = {
  __time: 'TIMESTAMP', user_id: 'BIGINT', session_id: 'BIGINT', ip: 'VARCHAR', host: 'VARCHAR', path: 'VARCHAR',
  url: 'VARCHAR', referrer: 'VARCHAR', method: 'VARCHAR', status: 'INTEGER', bytes: 'BIGINT', latency_ms: 'DOUBLE',
  cache: 'VARCHAR', user_agent: 'VARCHAR', browser: 'VARCHAR', os: 'VARCHAR', device: 'VARCHAR', country: 'VARCHAR',
  region: 'VARCHAR', language: 'VARCHAR', screen_width: 'INTEGER', is_bot: 'INTEGER', search_phrase: 'VARCHAR',
  utm_source: 'VARCHAR', utm_campaign: 'VARCHAR', error_code: 'INTEGER', cart_value: 'DOUBLE',
  experiments: 'VARCHAR[]'});

CREATE TYPE host AS ENUM (SELECT DISTINCT host FROM raw WHERE host IS NOT NULL ORDER BY 1);
CREATE TYPE method AS ENUM (SELECT DISTINCT method FROM raw WHERE method IS NOT NULL ORDER BY 1);
CREATE TYPE cache AS ENUM (SELECT DISTINCT cache FROM raw WHERE cache IS NOT NULL ORDER BY 1);
CREATE TYPE browser AS ENUM (SELECT DISTINCT browser FROM raw WHERE browser IS NOT NULL ORDER BY 1);
CREATE TYPE os AS ENUM (SELECT DISTINCT os FROM raw WHERE os IS NOT NULL ORDER BY 1);
CREATE TYPE device AS ENUM (SELECT DISTINCT device FROM raw WHERE device IS NOT NULL ORDER BY 1);
CREATE TYPE country AS ENUM (SELECT DISTINCT country FROM raw WHERE country IS NOT NULL ORDER BY 1);
CREATE TYPE region AS ENUM (SELECT DISTINCT region FROM raw WHERE region IS NOT NULL ORDER BY 1);
CREATE TYPE language AS ENUM (SELECT DISTINCT language FROM raw WHERE language IS NOT NULL ORDER BY 1);
CREATE TYPE utm_source AS ENUM (SELECT DISTINCT utm_source FROM raw WHERE utm_source IS NOT NULL ORDER BY 1);

CREATE TABLE $hits AS
SELECT * REPLACE (
  host::host AS host, method::method AS method, cache::cache AS cache, browser::browser AS browser, os::os AS os,
  device::device AS device, country::country AS country, region::region AS region, language::language AS language,
  utm_source::utm_source AS utm_source)
FROM raw
ORDER BY __time;

CHECKPOINT;
