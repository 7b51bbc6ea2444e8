package dev.kindling.examples;

import dev.kindling.DataFrame;
import dev.kindling.Session;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Cuts each visitor's clicks into visits wherever they paused for longer than half an hour. */
@Command(name = "sessions", description = "Turns clicks into visits, with window functions in SQL.")
final class Sessions extends Example {
    record Click(String visitor, Instant at, String page) {
        Click(String visitor, String time, String page) {
            this(visitor, Instant.parse("2026-05-04T" + time + ":00Z"), page);
        }
    }

    private static final List<Click> CLICKS = List.of(
            new Click("ana", "09:00", "/home"),
            new Click("ben", "09:05", "/home"),
            new Click("ana", "09:04", "/shoes"),
            new Click("ana", "09:25", "/cart"),
            new Click("ben", "09:36", "/socks"),
            new Click("ana", "14:12", "/checkout"),
            new Click("ana", "14:10", "/cart"));

    private static final String VISITS = """
            WITH marked AS (
              SELECT *, coalesce(at - lag(at) OVER (PARTITION BY visitor ORDER BY at) > :pause, true) AS starts_visit
              FROM clicks
            ), numbered AS (
              SELECT *, count_if(starts_visit) OVER (PARTITION BY visitor ORDER BY at) AS visit
              FROM marked
            )
            SELECT visitor, visit, min(at) AS began, timestampdiff(MINUTE, min(at), max(at)) AS minutes, count(*) AS clicks,
                   listagg(page, ' > ') WITHIN GROUP (ORDER BY at) AS path
            FROM numbered
            GROUP BY visitor, visit
            ORDER BY visitor, visit""";

    @Mixin
    Inspection inspection = new Inspection();

    @Override
    void run(Session session, PrintWriter out) {
        session.conf().set("spark.sql.session.timeZone", "UTC");
        session.createDataFrame(CLICKS, Click.class).createOrReplaceTempView("clicks");
        DataFrame visits = session.sql(VISITS, Map.of("pause", Duration.ofMinutes(30)));
        inspection.run(visits, out, rows -> out.println(rows.showString(20, 0, false)));
    }
}
