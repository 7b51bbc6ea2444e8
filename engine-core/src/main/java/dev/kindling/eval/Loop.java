package dev.kindling.eval;

/** Computes the rows of a frame from {@code from} on. */
interface Loop {
    void run(Frame frame, int from);
}
