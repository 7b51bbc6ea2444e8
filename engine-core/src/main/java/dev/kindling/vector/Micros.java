package dev.kindling.vector;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/** Timestamps and durations as the microseconds that vectors hold. Finer digits are dropped, towards the past. */
public final class Micros {
    public static final long PER_SECOND = 1_000_000L;
    public static final long PER_DAY = 86_400 * PER_SECOND;

    private Micros() {}

    public static long of(Instant instant) {
        return of(instant.getEpochSecond(), instant.getNano());
    }

    public static long of(LocalDateTime clock) {
        return of(clock.toInstant(ZoneOffset.UTC));
    }

    public static long of(Duration duration) {
        return of(duration.getSeconds(), duration.getNano());
    }

    /** Borrows a second before 1970, since the earliest value's whole seconds alone are out of range. */
    private static long of(long seconds, int nanos) {
        int borrowed = seconds < 0 ? 1 : 0;
        return Math.addExact(Math.multiplyExact(seconds + borrowed, PER_SECOND), nanos / 1000 - borrowed * PER_SECOND);
    }

    public static Instant toInstant(long micros) {
        return Instant.ofEpochSecond(Math.floorDiv(micros, PER_SECOND), Math.floorMod(micros, PER_SECOND) * 1000);
    }

    public static LocalDateTime toClock(long micros) {
        return LocalDateTime.ofInstant(toInstant(micros), ZoneOffset.UTC);
    }

    public static Duration toDuration(long micros) {
        return Duration.of(micros, ChronoUnit.MICROS);
    }
}
