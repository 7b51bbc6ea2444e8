package dev.kindling.format.csv;

/**
 * Keeps a spreadsheet from running text as a formula. Such text is written in quotes behind an apostrophe, and is read
 * without it. So is such text that has apostrophes in front already, which makes the round trip exact.
 */
final class Formulas {
    static final byte GUARD = '\'';

    private Formulas() {}

    static boolean needsGuard(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && (bytes[at] == GUARD || (bytes[at] >= 0 && bytes[at] <= ' '))) {
            at++;
        }
        if (at == end) {
            return false;
        }
        return bytes[at] == '='
                || bytes[at] == '@'
                || ((bytes[at] == '+' || bytes[at] == '-') && !isNumber(bytes, at + 1, end));
    }

    private static boolean isNumber(byte[] bytes, int start, int end) {
        for (int at = start; at < end; at++) {
            if ((bytes[at] < '0' || bytes[at] > '9') && bytes[at] != '.' && bytes[at] != ',') {
                return false;
            }
        }
        return true;
    }
}
