package dev.kindling.scheduler;

import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Results as they are computed. Closing it early stops the job, and reading it to the end closes it. */
public interface ResultStream<T> extends Iterator<T>, AutoCloseable {
    @Override
    void close();

    /** The remaining elements, in order. Closing the stream closes this. It never splits, which would read ahead. */
    default Stream<T> stream() {
        Spliterator<T> inOrder = new Spliterators.AbstractSpliterator<T>(Long.MAX_VALUE, Spliterator.ORDERED) {
            @Override
            public boolean tryAdvance(Consumer<? super T> action) {
                if (!hasNext()) {
                    return false;
                }
                action.accept(next());
                return true;
            }

            @Override
            public @Nullable Spliterator<T> trySplit() {
                return null;
            }
        };
        return StreamSupport.stream(inOrder, false).onClose(this::close);
    }

    /** What {@code expand} makes of each element, as it is read. Nothing is left once the result has been closed. */
    default <R> ResultStream<R> flatten(Function<T, Iterator<R>> expand) {
        return new ResultStream<>() {
            private volatile boolean closed;
            private Iterator<R> current = Collections.emptyIterator();

            @Override
            public boolean hasNext() {
                while (!closed && !current.hasNext() && ResultStream.this.hasNext()) {
                    current = expand.apply(ResultStream.this.next());
                }
                return !closed && current.hasNext();
            }

            @Override
            public R next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return current.next();
            }

            @Override
            public void close() {
                closed = true;
                ResultStream.this.close();
            }
        };
    }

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
