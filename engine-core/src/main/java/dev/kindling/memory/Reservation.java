package dev.kindling.memory;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.kindling.error.KindlingException;
import java.util.concurrent.atomic.AtomicLong;

/** One owner's share of a {@link MemoryPool}. */
public final class Reservation implements AutoCloseable {
    private final MemoryPool pool;
    private final String owner;
    private final AtomicLong bytes = new AtomicLong();
    private final AtomicLong displaced = new AtomicLong();
    private volatile long peak;

    Reservation(MemoryPool pool, String owner) {
        this.pool = pool;
        this.owner = owner;
    }

    /** Adds {@code more} bytes, or changes nothing and returns false. */
    public boolean tryGrow(long more) {
        return tryGrow(more, pool.limit());
    }

    private boolean tryGrow(long more, long ceiling) {
        return count(more, pool.tryAcquire(more, ceiling, displaced::addAndGet));
    }

    /** Like {@link #tryGrow(long)}, but nothing leaves memory for it, and the last quarter of the pool stays free. */
    public boolean tryGrowIntoSpareRoom(long more) {
        return count(more, pool.tryAcquireFree(more, roomyLimit()));
    }

    private boolean count(long more, boolean granted) {
        if (granted) {
            peak = Math.max(peak, bytes.addAndGet(more));
        }
        return granted;
    }

    private long roomyLimit() {
        return pool.limit() - pool.limit() / 4;
    }

    public void shrink(long less) {
        bytes.addAndGet(-less);
        pool.release(less);
    }

    /** Makes this reservation {@code total} bytes, or changes nothing and returns false. */
    @CanIgnoreReturnValue
    public boolean tryResize(long total) {
        return tryResize(total, pool.limit());
    }

    /** Like {@link #tryResize(long)}, but it does not grow into the last quarter of the pool. */
    public boolean tryResizeLeavingRoom(long total) {
        return tryResize(total, roomyLimit());
    }

    private boolean tryResize(long total, long ceiling) {
        long more = total - bytes.get();
        if (more > 0) {
            return tryGrow(more, ceiling);
        }
        shrink(-more);
        return true;
    }

    /** Makes this reservation {@code total} bytes, for an owner that cannot go on with less. */
    public void resize(long total) {
        if (!tryResize(total)) {
            throw new KindlingException(
                    "UNABLE_TO_ACQUIRE_MEMORY",
                    "There is no room for the " + total + " bytes of " + owner + " within the limit of " + pool.limit()
                            + " bytes. Raise kindling.memory.limit or the heap size.");
        }
    }

    /** The bytes of stored data that went to disk to make room for this, since the last call. */
    public long takeDisplaced() {
        return displaced.getAndSet(0);
    }

    /** The most bytes that were ever held. */
    public long peak() {
        return peak;
    }

    @Override
    public void close() {
        pool.release(bytes.getAndSet(0));
    }
}
