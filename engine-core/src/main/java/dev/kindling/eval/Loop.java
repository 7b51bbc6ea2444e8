package dev.kindling.eval;

/** Computes the rows of a frame. */
interface Loop {
    void run(Frame frame);
}
