-- What every generator may use. Row i of $rows depends on nothing but i and $rows. A generator's last statement
-- selects the rows from $first up to $last, which become one file of JSON lines.

-- Draw number k (0 to 63) of row i, uniform in [0, 1).
CREATE OR REPLACE MACRO draw(i, k) AS (hash(i * 64 + k) >> 11) / 9007199254740992.0::DOUBLE;

-- A rank in [0, n) whose likelihood falls as 1 / (rank + flatness).
CREATE OR REPLACE MACRO skewed(u, n, flatness) AS
  least(floor(flatness * pow(1 + n / flatness, u) - flatness), n - 1)::BIGINT;

-- The choice whose cumulative share is the first above u.
CREATE OR REPLACE MACRO pick(u, shares, choices) AS
  choices[1 + len(list_filter(shares, lambda share: share <= u))];

CREATE OR REPLACE MACRO digits(n, width) AS lpad(n::VARCHAR, width, '0');

CREATE OR REPLACE MACRO iso(millis) AS strftime(make_timestamp_ms(millis::BIGINT), '%Y-%m-%dT%H:%M:%S.%gZ');

-- One of 10,000 words that can be pronounced.
CREATE OR REPLACE MACRO word(n) AS
  ['bra', 'co', 'del', 'fi', 'gra', 'lu', 'mon', 'pe', 'sta', 'vi'][1 + n % 10]
  || ['ba', 'ce', 'di', 'ko', 'lan', 'mer', 'no', 'ri', 'su', 'tor'][1 + n // 10 % 10]
  || ['', 'l', 'n', 'st', 'ra', 'que', 'x', 'ment', 'lio', 'va'][1 + n // 100 % 10]
  || ['', 's', 'er', 'ing', 'ia', 'on', 'y', 'ed', 'al', 'um'][1 + n // 1000 % 10];
