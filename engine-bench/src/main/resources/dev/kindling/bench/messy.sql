-- table events COMPRESSION zstd
SELECT (hash(i) >> 1)::BIGINT AS id, (hash(floor(pow(ROWS / 10, (hash(i * 3 + 1) % 1000000) / 1000000))::BIGINT) >> 1)::BIGINT AS account,
  CASE WHEN hash(i * 5) % 7 > 0 THEN TIMESTAMP '2022-01-01' + to_seconds((i * 9 + hash(i * 7) % 5000)::BIGINT) END AS seen,
  CASE WHEN hash(i * 11) % 9 > 0 THEN ['Zürich', 'São Paulo', '東京', 'Kraków', 'New York', 'Санкт-Петербург'][(1 + hash(i * 13) % 6)::INT] END AS city,
  'https://shop.example/' || ['søk', 'cart', 'item', 'hjelp'][(1 + hash(i * 17) % 4)::INT] || '/' || md5((hash(i * 19) % (ROWS // 5))::VARCHAR) || '?ref=' || hash(i * 23) % 97 AS url,
  CASE WHEN hash(i * 29) % 5 > 0 THEN ((hash(i * 31) % 1000000) / 100)::DECIMAL(12, 2) END AS amount,
  list_transform(range((hash(i * 37) % 5)::INT), lambda n: 'tag' || hash(i + n) % 300) AS tags
FROM (SELECT i FROM range(ROWS // 2) AS t(i))
-- table accounts COMPRESSION zstd
SELECT (hash(i) >> 1)::BIGINT AS account, 'Kundé ' || md5(i::VARCHAR) AS name, nullif(hash(i * 3) % 12, 0)::INT AS segment FROM range(ROWS // 10) AS t(i)
-- query q1
SELECT count(*) FROM events WHERE url LIKE '%/søk/%a1%ref=4_'
-- query q2
SELECT count(*), sum(length(regexp_extract(url, '/(cart|item)/([0-9]+)', 2))) FROM events
-- query q3
SELECT count(*), sum(n), sum(total) FROM (SELECT year(seen), month(seen), hour(seen), count(*) AS n, sum(amount) AS total FROM events GROUP BY 1, 2, 3)
-- query q4
SELECT city, count(DISTINCT account), count(DISTINCT url) FROM events GROUP BY city
-- query q5
SELECT count(DISTINCT account) FROM events
-- query q6
SELECT count(previous), sum(running) FROM (SELECT lag(seen) OVER w AS previous, sum(amount) OVER w AS running FROM events WINDOW w AS (PARTITION BY account ORDER BY seen, id))
-- query q7
SELECT id, url, amount FROM events ORDER BY amount DESC, id LIMIT 50
-- query q8
SELECT id FROM events ORDER BY city, url, id LIMIT 10 OFFSET 2000000
-- query q9
SELECT tag, count(*) AS n FROM (SELECT explode(tags) AS tag FROM events) GROUP BY tag ORDER BY n DESC, tag LIMIT 10
-- duckdb
SELECT tag, count(*) AS n FROM (SELECT unnest(tags) AS tag FROM events) GROUP BY tag ORDER BY n DESC, tag LIMIT 10
-- query q10
SELECT segment, upper(city), count(*), sum(amount), max(name) FROM events e LEFT JOIN accounts a ON e.account = a.account GROUP BY 1, 2
-- query q11
SELECT url, count(*) AS n FROM events GROUP BY url ORDER BY n DESC, url LIMIT 10
-- query q12
SELECT count(*) FROM accounts a WHERE NOT EXISTS (SELECT 1 FROM events e WHERE e.account = a.account AND amount > 9000)
