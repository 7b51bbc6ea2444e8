package dev.kindling.bench.differential;

import com.google.common.base.Splitter;
import java.util.List;

/** The types of generated columns: awkward values of each, and the expressions that give each. */
@SuppressWarnings("ImmutableEnumChecker") // The lists are unmodifiable.
enum SqlType {
    INT("i", "INT", "0; 1; 1; 2; 2; 3; -1; -7; 10; 100; 2147483647; -2147483648", """
            try_add({INT}, {INT}); try_subtract({INT}, {INT}); try_multiply({INT}, {INT}); try_mod({INT}, {INT}); {INT} & {INT}; {INT} ^ {INT}; ~ {INT}
            shiftleft({INT}, {SMALL}); bit_count({BIGINT}); length({STRING}); octet_length({STRING}); instr({STRING}, {STRING}); ascii({STRING})
            levenshtein({STRING}, {STRING}); locate({STRING}, {STRING}, {SMALL}); year({DATE}); month({DATE}); dayofweek({DATE}); weekofyear({DATE})
            dayofyear({DATE}); quarter({DATE}); hour({TIMESTAMP}); minute({TIMESTAMP}); datediff({DATE}, {DATE}); size({ARRAY}); get({ARRAY}, {SMALL})
            array_max({ARRAY}); try_cast({STRING} AS INT); try_cast({DOUBLE} AS INT); try_cast({DECIMAL} AS INT); try_cast({BIGINT} AS INT)
            CAST({BOOLEAN} AS INT); hash({ANY}, {ANY}); regexp_count({STRING}, '[a-c]'); aggregate({ARRAY}, 0, (s, x) -> s ^ x)""", """
            {INT} + {INT}; {INT} * {INT}; {INT} % {INT}; pmod({INT}, {INT}); abs({INT}); - {INT}; CAST({STRING} AS INT); CAST({BIGINT} AS INT); element_at({ARRAY}, {SMALL})"""),
    BIGINT(
            "l",
            "BIGINT",
            "0; 1; 2; 2; 3; -5; 4294967296; 9007199254740993; 9223372036854775807; -9223372036854775808",
            """
            try_add({BIGINT}, {INT}); try_multiply({BIGINT}, {BIGINT}); CAST({INT} AS BIGINT); {BIGINT} | {BIGINT}; shiftright({BIGINT}, {SMALL})
            xxhash64({ANY}); unix_seconds({TIMESTAMP}); unix_micros({TIMESTAMP}); crc32(CAST({STRING} AS BINARY)); array_position({ARRAY}, {INT}); try_cast({STRING} AS BIGINT)""",
            """
            {BIGINT} - {BIGINT}; {BIGINT} div {INT}; round({BIGINT}, -1)"""),
    DOUBLE(
            "d",
            "DOUBLE",
            "0.0; '-0.0'; 1.0; 1.5; 2.5; -2.5; 0.1; 4.015; 1e-7; 12345678.9; 1e300; 'NaN'; 'Infinity'; '-Infinity'",
            """
            {DOUBLE} + {DOUBLE}; {DOUBLE} * {INT}; try_divide({DOUBLE}, {DOUBLE}); try_divide({INT}, {BIGINT}); abs({DOUBLE}); - {DOUBLE}; sqrt({DOUBLE})
            round({DOUBLE}, 1); bround({DOUBLE}, 0); sign({DOUBLE}); rint({DOUBLE}); nanvl({DOUBLE}, {DOUBLE}); CAST({DECIMAL} AS DOUBLE)
            CAST({BIGINT} AS DOUBLE); try_cast({STRING} AS DOUBLE); months_between({TIMESTAMP}, {DATE})""",
            """
            {DOUBLE} / {DOUBLE}; {INT} / {INT}; CAST({STRING} AS DOUBLE); ln({DOUBLE}); exp({DOUBLE}); pow({DOUBLE}, {SMALL})"""),
    DECIMAL(
            "m",
            "DECIMAL(20,3)",
            "0; 1; 1; 2.5; -2.5; 0.005; 19.995; -0.001; 9223372036854775.807; 99999999999999999.999; -99999999999999999.999",
            """
            try_add({DECIMAL}, {DECIMAL}); try_subtract({DECIMAL}, {INT}); try_multiply({DECIMAL}, {DECIMAL}); try_divide({DECIMAL}, {DECIMAL})
            try_multiply({DECIMAL}, 1.25); abs({DECIMAL}); - {DECIMAL}; try_cast({DECIMAL} AS DECIMAL(10,1)); try_cast({STRING} AS DECIMAL(8,2))
            try_cast({BIGINT} AS DECIMAL(12,2)); try_cast({DOUBLE} AS DECIMAL(12,2))""",
            """
            {DECIMAL} * {DECIMAL}; {DECIMAL} / {DECIMAL}; {DECIMAL} % {DECIMAL}; round({DECIMAL}, 1); ceil({DECIMAL}); floor({DECIMAL}, 1); CAST({DECIMAL} AS DECIMAL(6,2))"""),
    STRING(
            "s",
            "STRING",
            "''; ' '; 'a'; 'a'; 'A'; 'ab'; 'abc'; ' a b '; 'a,b,,c'; '12'; ' -3 '; '1.50'; '1e2'; 'true'; 'é'; 'Straße'; 'ΟΔΟΣ'; '🐍x🐍'; 'a%_'; '2024-02-29'; 'a string of more than sixteen bytes'",
            """
            upper({STRING}); lower({STRING}); trim({STRING}); ltrim({STRING}); reverse({STRING}); concat({STRING}, {STRING}); concat_ws('-', {STRING}, {STRING})
            substring({STRING}, {SMALL}, {SMALL}); left({STRING}, {SMALL}); right({STRING}, {SMALL}); lpad({STRING}, {SMALL}, {STRING}); repeat({STRING}, {SMALL})
            replace({STRING}, {STRING}, {STRING}); translate({STRING}, 'ab🐍', 'x'); substring_index({STRING}, ',', {SMALL}); regexp_replace({STRING}, '[ab]+', '<$0>')
            regexp_extract({STRING}, '([a-z])(.)', 2); hex({STRING}); md5(CAST({STRING} AS BINARY)); base64(CAST({STRING} AS BINARY)); array_join(split({STRING}, ','), '|')
            CAST({ANY} AS STRING); date_format({TIMESTAMP}, 'yyyy-MM-dd HH:mm EEE'); to_json(named_struct('a', {INT}, 'b', {STRING}, 'c', {ARRAY}))""",
            """
            split_part({STRING}, ',', {SMALL}); elt({SMALL}, {STRING}, {STRING}); initcap({STRING})"""),
    BOOLEAN("b", "BOOLEAN", "true; false", """
            {SAME} = {SAME}; {SAME} < {SAME}; {SAME} >= {SAME}; {SAME} <> {SAME}; {SAME} <=> {SAME}; {SAME} IN ({SAME}, {SAME}); {SAME} BETWEEN {SAME} AND {SAME}
            {INT} < {BIGINT}; {INT} = {DECIMAL}; {DOUBLE} > {DECIMAL}; {DATE} <= {TIMESTAMP}; {ANY} IS NULL; {ANY} IS NOT NULL; NOT {BOOLEAN}; {BOOLEAN} AND {BOOLEAN}
            {BOOLEAN} OR {BOOLEAN}; {INT} IN (1, 2, NULL); {STRING} NOT IN ('a', 'é'); {STRING} LIKE 'a%'; {STRING} LIKE '%_b%'; {STRING} ILIKE '%A'; {STRING} RLIKE '^[0-9 ]'
            contains({STRING}, {STRING}); startswith({STRING}, {STRING}); isnan({DOUBLE}); array_contains({ARRAY}, {INT}); arrays_overlap({ARRAY}, {ARRAY})
            exists({ARRAY}, x -> x > {INT}); try_cast({STRING} AS BOOLEAN)""", """
            CAST({STRING} AS BOOLEAN); {STRING} > 1"""),
    DATE(
            "dt",
            "DATE",
            "'1970-01-01'; '1969-12-31'; '2000-02-29'; '2023-01-31'; '2024-03-10'; '2024-11-03'; '2024-12-30'; '1901-06-15'; '2100-03-01'",
            """
            date_add({DATE}, {SMALL}); add_months({DATE}, {SMALL}); last_day({DATE}); next_day({DATE}, 'TU'); trunc({DATE}, 'QUARTER'); trunc({DATE}, 'WEEK')
            CAST({TIMESTAMP} AS DATE); {DATE} - INTERVAL '1-1' YEAR TO MONTH""",
            """
            CAST({STRING} AS DATE); make_date({SMALL}, {SMALL}, {SMALL})"""),
    TIMESTAMP(
            "ts",
            "TIMESTAMP",
            "'1970-01-01 00:00:00'; '1969-12-31 15:59:59.999999'; '2024-03-10 01:59:59'; '2024-03-10 02:30:00'; '2024-11-03 01:30:00'; '2024-11-03 09:30:00Z'; '2023-01-31 23:00:00.5'",
            """
            CAST({DATE} AS TIMESTAMP); {TIMESTAMP} + INTERVAL '1 02:00' DAY TO MINUTE; {TIMESTAMP} - INTERVAL 1 MONTH; date_trunc('HOUR', {TIMESTAMP})
            date_trunc('DAY', {TIMESTAMP}); timestampadd(HOUR, {SMALL}, {TIMESTAMP}); from_utc_timestamp({TIMESTAMP}, 'Asia/Kolkata'); timestamp_seconds({INT})""",
            """
            CAST({STRING} AS TIMESTAMP)"""),
    ARRAY(
            "a",
            "ARRAY<INT>",
            "array(); array(1); array(1, 2, 3); array(3, 1, 1); array(NULL); array(2, NULL, -1)",
            """
            array({INT}, {INT}); concat({ARRAY}, {ARRAY}); sort_array({ARRAY}); reverse({ARRAY}); array_distinct({ARRAY}); array_union({ARRAY}, {ARRAY})
            array_except({ARRAY}, {ARRAY}); array_intersect({ARRAY}, {ARRAY}); array_remove({ARRAY}, {INT}); array_compact({ARRAY}); array_append({ARRAY}, {INT})
            transform({ARRAY}, x -> x & {INT}); filter({ARRAY}, x -> x < {INT}); array_repeat({INT}, {SMALL})""",
            """
            slice({ARRAY}, {SMALL}, {SMALL})""");

    final String column;
    final String ddl;
    final List<String> values;

    /** Templates that no value makes fail. {@code {SAME}} is one type throughout, and {@code {SMALL}} an int near 0. */
    final List<String> safe;

    /** Templates that some values make fail, or whose last digits may differ. Nothing is built on top of them. */
    final List<String> risky;

    SqlType(String column, String ddl, String values, String safe, String risky) {
        this.column = column;
        this.ddl = ddl;
        this.values = split(values);
        this.safe = split(
                safe
                        + "; coalesce({OWN}, {OWN}); if({BOOLEAN}, {OWN}, {OWN}); CASE WHEN {BOOLEAN} THEN {OWN} END; nullif({OWN}, {OWN})");
        this.risky = split(risky);
    }

    private static List<String> split(String list) {
        return Splitter.onPattern("[;\n]").trimResults().splitToList(list);
    }
}
