package dev.kindling.bench;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import com.google.errorprone.annotations.FormatMethod;
import dev.kindling.DataFrame;
import dev.kindling.Pair;
import dev.kindling.Row;
import dev.kindling.Session;
import java.util.Iterator;

/** Jobs over generated rows of about 200 bytes, with the answers that they must give. */
enum LargeWork {
    SORT,
    GROUP_BY,
    JOIN,
    SKEWED_JOIN,
    WINDOW,
    DISTINCT,
    GROUP_BY_KEY;

    static final int ROW_BYTES = 200;
    private static final int TEXT_BYTES = 184;
    /** Half of the rows have the key -1. */
    private static final String SKEWED = "IF(id % 2 = 0, -1, id)";

    /** The arguments are the job and its rows. It prints a run, as {@link Trial} does. */
    public static void main(String[] args) {
        try (Session session = Session.create()) {
            LargeWork work = valueOf(args[0]);
            long rows = Long.parseLong(args[1]);
            long start = System.nanoTime();
            long answer = work.run(session, rows);
            System.out.println(Trial.PREFIX + (System.nanoTime() - start) + "\t" + answer);
        }
    }

    /** {@code rows} is a multiple of 100. */
    long expected(long rows) {
        return switch (this) {
            case SORT, JOIN, SKEWED_JOIN, GROUP_BY_KEY -> rows * TEXT_BYTES;
            case GROUP_BY, DISTINCT -> rows / 100 * 99 * TEXT_BYTES;
            case WINDOW -> rows * TEXT_BYTES + (rows / 2) * (rows / 2 + 1) / 2 + rows / 2;
        };
    }

    long run(Session session, long rows) {
        String nearlyUnique = "id % " + rows / 100 * 99;
        return switch (this) {
            case SORT -> bytesInOrder(session.sql(table(rows, "xxhash64(id)", "id") + " ORDER BY k"));
            case GROUP_BY ->
                single(
                        session,
                        "SELECT sum(octet_length(m)) FROM (SELECT max(text) m FROM (%s) GROUP BY k)",
                        table(rows, nearlyUnique, "id"));
            case DISTINCT ->
                single(
                        session,
                        "SELECT sum(octet_length(text)) FROM (SELECT DISTINCT k, text FROM (%s))",
                        table(rows, nearlyUnique, nearlyUnique));
            case JOIN -> join(session, rows, "id");
            case SKEWED_JOIN -> join(session, rows, "IF(id % 2 = 0, 0, id)");
            case WINDOW ->
                single(
                        session,
                        "SELECT sum(n + octet_length(t)) FROM (SELECT row_number() OVER w n, lag(text, 1, text) OVER w t FROM (%s) WINDOW w AS (PARTITION BY k ORDER BY id))",
                        table(rows, SKEWED, "id"));
            case GROUP_BY_KEY ->
                session.sql(table(rows, "IF(id % 2 = 0, -1, id DIV 20)", "id"))
                        .rdd()
                        .mapToPair(row -> Pair.of(row.getLong(1), requireNonNull(row.getString(2))))
                        .groupByKey()
                        .map(group -> Streams.stream(group.value())
                                .mapToLong(String::length)
                                .sum())
                        .reduce(Long::sum);
        };
    }

    private static String table(long rows, String key, String text) {
        return "SELECT id, " + key + " k, rpad(CAST(" + text + " AS STRING), " + TEXT_BYTES
                + ", 'abcdefghijklmnopqrstuvw') text FROM range(0, " + rows + ", 1, 64)";
    }

    private static long join(Session session, long rows, String key) {
        return single(
                session,
                "SELECT sum(octet_length(greatest(a.text, b.text))) FROM (%s) a JOIN (%s) b ON a.k = b.k",
                table(rows, key, "id"),
                table(rows, "id", "-id"));
    }

    @FormatMethod
    private static long single(Session session, String query, Object... tables) {
        return session.sql(String.format(query, tables)).collectAsList().get(0).getLong(0);
    }

    private static long bytesInOrder(DataFrame sorted) {
        long bytes = 0;
        long previous = Long.MIN_VALUE;
        for (Iterator<Row> rows = sorted.toLocalIterator(); rows.hasNext(); ) {
            Row row = rows.next();
            checkState(previous <= row.getLong(1), "The rows are out of order");
            previous = row.getLong(1);
            bytes += requireNonNull(row.getString(2)).length();
        }
        return bytes;
    }
}
