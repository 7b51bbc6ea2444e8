package dev.kindling.bench.soak;

import java.io.IOException;
import java.nio.file.Path;

/** Sees each operation of the {@code faulty:} file system before it happens, and may fail it. */
@FunctionalInterface
interface Fault {
    Fault NONE = (operation, file) -> {};

    /** What is about to be done. */
    enum Operation {
        OPEN,
        READ,
        CREATE,
        WRITE,
        LIST,
        MOVE,
        DELETE
    }

    /** {@code file} is the real one. */
    void before(Operation operation, Path file) throws IOException;
}
