-- table visits
SELECT i AS id, TIMESTAMP '2025-01-01' + to_seconds((2 * i + hash(i) % 900)::BIGINT) AS seen,
  (hash(i * 3 + 1) % 2000000)::BIGINT AS visitor, (hash(i * 5 + 2) % 200)::INT AS shop,
  CASE WHEN hash(i * 7 + 3) % 5 > 0 THEN (hash(i * 11 + 4) % 10000000)::DOUBLE / 100 END AS spent,
  '/' || ['cart', 'item', 'help', 'find'][(1 + hash(i * 13 + 5) % 4)::INT] || '/' || md5((hash(i * 17 + 6) % 500000)::VARCHAR) AS page,
  'agent ' || (hash(i * 19 + 7) % 300) AS agent, md5(i::VARCHAR) AS token, (hash(i * 23 + 8) % 3000)::INT AS millis
FROM range(ROWS // 2) AS t(i)
-- table shops
SELECT i::INT AS shop, 'shop ' || i AS name FROM range(200) AS t(i)
-- query latest
SELECT * FROM visits ORDER BY seen DESC, id LIMIT 20
-- query earliest
SELECT * FROM visits ORDER BY seen, id LIMIT 20
-- query filtered
SELECT * FROM visits WHERE page LIKE '%cart%' AND shop < 50 ORDER BY seen DESC, id LIMIT 100
-- query dearest
SELECT * FROM visits ORDER BY spent DESC, id LIMIT 10
-- query many
SELECT * FROM visits ORDER BY spent DESC, id LIMIT 1000
-- query ties
SELECT * FROM visits ORDER BY millis DESC, id LIMIT 10
-- query by_text
SELECT * FROM visits ORDER BY page, id LIMIT 10
-- query narrow
SELECT id, seen FROM visits ORDER BY seen DESC, id LIMIT 10
-- query joined
SELECT id, seen, page, name FROM visits JOIN shops USING (shop) ORDER BY seen, id LIMIT 10
