-- table x
SELECT printf('id%03d', 1 + hash(i, 1) % 100) AS id1, printf('id%03d', 1 + hash(i * 3 + 1) % 100) AS id2,
  printf('id%010d', 1 + hash(i * 5 + 2) % (ROWS // 100)) AS id3, (1 + hash(i * 7 + 3) % 100)::INT AS id4,
  (1 + hash(i * 11 + 4) % 100)::INT AS id5, (1 + hash(i * 13 + 5) % (ROWS // 100))::INT AS id6,
  (1 + hash(i * 17 + 6) % 5)::INT AS v1, (1 + hash(i * 19 + 7) % 15)::INT AS v2,
  (hash(i * 23 + 8) % 100000000)::DOUBLE / 1000000 AS v3
FROM range(ROWS) AS t(i)
-- table facts
SELECT id1, id2, id3, 'id' || id1 AS id4, 'id' || id2 AS id5, 'id' || id3 AS id6, v1
FROM (SELECT (1 + hash(i) % 11)::INT AS id1, (1 + hash(i * 3 + 1) % (ROWS // 900))::INT AS id2,
  (1 + i * 7000003 % ROWS)::INT AS id3, (hash(i * 5 + 2) % 100000000)::DOUBLE / 1000000 AS v1 FROM range(ROWS) AS t(i))
-- table small
SELECT (1 + i)::INT AS id1, 'id' || (1 + i) AS id4, i * 1.5::DOUBLE AS v2 FROM range(10) AS t(i)
-- table medium
SELECT (1 + i % 10)::INT AS id1, (1 + i)::INT AS id2, 'id' || (1 + i % 10) AS id4, 'id' || (1 + i) AS id5,
  (hash(i) % 10000)::DOUBLE / 100 AS v2
FROM range(ROWS // 1000) AS t(i)
-- table big
SELECT id1, id2, id3, 'id' || id1 AS id4, 'id' || id2 AS id5, 'id' || id3 AS id6, v2
FROM (SELECT (1 + hash(i + 9) % 10)::INT AS id1, (1 + hash(i * 3 + 2) % (ROWS // 1000))::INT AS id2,
  (ROWS // 10 + i * 3000017 % ROWS)::INT AS id3, (hash(i * 7) % 10000)::DOUBLE / 100 AS v2 FROM range(ROWS) AS t(i))
-- query g1
SELECT count(*), max(id1), sum(v1) FROM (SELECT id1, sum(v1) AS v1 FROM x GROUP BY id1)
-- query g2
SELECT count(*), max(id1), max(id2), sum(v1) FROM (SELECT id1, id2, sum(v1) AS v1 FROM x GROUP BY id1, id2)
-- query g3
SELECT count(*), max(id3), sum(v1), sum(v3) FROM (SELECT id3, sum(v1) AS v1, avg(v3) AS v3 FROM x GROUP BY id3)
-- query g4
SELECT count(*), sum(v1), sum(v2), sum(v3) FROM (SELECT id4, avg(v1) AS v1, avg(v2) AS v2, avg(v3) AS v3 FROM x GROUP BY id4)
-- query g5
SELECT count(*), sum(v1), sum(v2), sum(v3) FROM (SELECT id6, sum(v1) AS v1, sum(v2) AS v2, sum(v3) AS v3 FROM x GROUP BY id6)
-- query g6
SELECT count(*), sum(m), sum(s) FROM (SELECT id4, id5, median(v3) AS m, stddev(v3) AS s FROM x GROUP BY id4, id5)
-- query g7
SELECT count(*), max(id3), sum(r) FROM (SELECT id3, max(v1) - min(v2) AS r FROM x GROUP BY id3)
-- query g8
SELECT count(*), sum(id6), sum(v3)
FROM (SELECT id6, v3, row_number() OVER (PARTITION BY id6 ORDER BY v3 DESC) AS n FROM x WHERE v3 IS NOT NULL) WHERE n <= 2
-- query g9
SELECT count(*), max(id2), sum(r2) FROM (SELECT id2, id4, pow(corr(v1, v2), 2) AS r2 FROM x GROUP BY id2, id4)
-- query g10
SELECT count(*), max(id1), max(id2), max(id3), sum(id4 + id5 + id6), sum(v3), sum(n)
FROM (SELECT id1, id2, id3, id4, id5, id6, sum(v3) AS v3, count(*) AS n FROM x GROUP BY id1, id2, id3, id4, id5, id6)
-- query j1
SELECT count(*), sum(v1), sum(v2), sum(f.id2), max(f.id6), max(s.id4) FROM facts f JOIN small s ON f.id1 = s.id1
-- query j2
SELECT count(*), sum(v1), sum(v2), sum(m.id1), max(f.id6), max(m.id5) FROM facts f JOIN medium m ON f.id2 = m.id2
-- query j3
SELECT count(*), sum(v1), sum(v2), sum(m.id1), max(f.id6), max(m.id5) FROM facts f LEFT JOIN medium m ON f.id2 = m.id2
-- query j4
SELECT count(*), sum(v1), sum(v2), sum(m.id2), max(f.id6), max(m.id4) FROM facts f JOIN medium m ON f.id5 = m.id5
-- query j5
SELECT count(*), sum(v1), sum(v2), sum(b.id2), max(f.id6), max(b.id5) FROM facts f JOIN big b ON f.id3 = b.id3
