package dev.kindling;

import com.google.common.collect.ImmutableList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Rows of every type that Arrow can hold, with nulls at every level. */
final class ArrowSamples {
    private static final ImmutableList<String> VALUES = ImmutableList.of(
            "h % 2 = 0",
            "cast(h % 128 as tinyint)",
            "cast(h % 30000 as smallint)",
            "h",
            "h * 4000000000",
            "cast(h / 7 as float)",
            "h / 3",
            "cast(h as decimal(12, 2))",
            "cast(h as decimal(38, 24))",
            "repeat('é' || h, abs(h % 4))",
            "cast('b' || h as binary)",
            "date_add(date'2000-01-01', h % 99999)",
            "timestamp_micros(h * 999983L)",
            "cast(timestamp_micros(h) as timestamp_ntz)",
            "make_ym_interval(0, h % 999)",
            "make_dt_interval(h % 999)",
            "null",
            "array_repeat(nullif(h % 3, 0), abs(h % 5))",
            "map('k' || h, array('v', null))",
            "named_struct('a', nullif(h % 2, 0), 'b', array(named_struct('c', 'x' || h)))");

    private ArrowSamples() {}

    static DataFrame frame(Session session, int rows, int seed) {
        String columns = IntStream.range(0, VALUES.size())
                .mapToObj(at -> "if(hash(h, " + at + ") % 5 = 0, null, " + VALUES.get(at) + ") c" + at)
                .collect(Collectors.joining(", "));
        return session.sql("select " + columns + " from (select hash(id, " + seed + ") h from range(" + rows + "))");
    }
}
