CREATE TABLE $readings AS
SELECT date_trunc('hour', "at") AS __time, site, device, metric, state,
  count(*) AS samples, sum(value) AS total, max(value) AS peak, sum(errors)::BIGINT AS errors
FROM read_json('$data/readings/*.json', format = 'newline_delimited', columns = {
  "at": 'TIMESTAMP', site: 'VARCHAR', device: 'VARCHAR', metric: 'VARCHAR', state: 'VARCHAR', value: 'DOUBLE',
  errors: 'INTEGER'})
GROUP BY ALL
ORDER BY __time;

CHECKPOINT;
