package dev.kindling.scheduler;

import java.util.Iterator;

/** Results as they are computed. Closing it early stops the job, and reading it to the end closes it. */
public interface ResultStream<T> extends Iterator<T>, AutoCloseable {
    @Override
    void close();

    /** The elements of {@code elements}, with {@code close} to run on closing. */
    static <T> ResultStream<T> of(Iterator<T> elements, Runnable close) {
        return new ResultStream<>() {
            @Override
            public boolean hasNext() {
                return elements.hasNext();
            }

            @Override
            public T next() {
                return elements.next();
            }

            @Override
            public void close() {
                close.run();
            }
        };
    }
}
