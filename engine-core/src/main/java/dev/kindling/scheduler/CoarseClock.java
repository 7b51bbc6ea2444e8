package dev.kindling.scheduler;

import com.google.common.base.Ticker;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * {@link System#nanoTime} as a thread of its own last saw it. It costs next to nothing to read, so it can time steps that are
 * far shorter than a tick: each is charged the ticks that fall into it, which over many steps is its share of the time.
 */
final class CoarseClock extends Ticker implements AutoCloseable {
    private static final long TICK_NANOS = Duration.ofMillis(1).toNanos() / 2;

    private volatile long now = System.nanoTime();
    private volatile boolean closed;

    private CoarseClock() {}

    static CoarseClock start() {
        CoarseClock clock = new CoarseClock();
        Thread thread = new Thread(clock::tick, "kindling-clock");
        thread.setDaemon(true);
        thread.start();
        return clock;
    }

    private void tick() {
        while (!closed) {
            LockSupport.parkNanos(TICK_NANOS);
            now = System.nanoTime();
        }
    }

    @Override
    public long read() {
        return now;
    }

    @Override
    public void close() {
        closed = true;
    }
}
