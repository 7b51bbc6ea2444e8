package dev.kindling.builtin.string;

import dev.kindling.error.BadValue;
import dev.kindling.function.Context;
import dev.kindling.function.Scalar;
import dev.kindling.value.ByteSink;
import dev.kindling.value.CodePoints;
import dev.kindling.value.Slice;

/** How alike two strings are, by their spelling or their sound, and whether a number's check digit is right. */
public final class Likeness {
    /** The Soundex digit of each letter. 0 is a vowel, which parts equal digits, and - is H or W, which do not. */
    private static final String SOUNDS = "0123012-02245501262301-202";

    private static final long MOST_STEPS = 1L << 32;

    private Likeness() {}

    /** The characters of one string, and a number for each. */
    public static final class Letters {
        private int[] characters = new int[32];
        private int[] marks = new int[33];
        private int size;

        private void read(Slice text) {
            if (characters.length < text.length()) {
                characters = new int[text.length()];
                marks = new int[text.length() + 1];
            }
            size = 0;
            for (int at = text.start(), next; at < text.end(); at = next) {
                next = CodePoints.next(text.bytes(), at, text.end());
                characters[size++] = CodePoints.decode(text.bytes(), at, next);
            }
        }
    }

    private static void read(Slice first, Slice second, Letters a, Letters b) {
        a.read(first);
        b.read(second);
        if ((long) a.size * b.size > MOST_STEPS) {
            throw new BadValue("VALUE_TOO_LARGE", "The product of the two lengths may be at most " + MOST_STEPS);
        }
    }

    @Scalar(
            name = "levenshtein",
            signature = "string, string, int = 2147483647 -> int",
            doc =
                    "The least number of characters to add, drop or change between two strings, or -1 if that is over a threshold.",
            example = "levenshtein('flaw', 'lawn')",
            result = "2")
    public static int editDistance(Slice first, Slice second, int threshold, @Context Letters a, @Context Letters b) {
        read(first, second, a, b);
        int[] edits = b.marks;
        for (int j = 0; j <= b.size; j++) {
            edits[j] = j;
        }
        for (int i = 0; i < a.size; i++) {
            int diagonal = edits[0]++;
            for (int j = 0; j < b.size; j++) {
                int changed = diagonal + (a.characters[i] == b.characters[j] ? 0 : 1);
                diagonal = edits[j + 1];
                edits[j + 1] = Math.min(changed, Math.min(edits[j], diagonal) + 1);
            }
        }
        return edits[b.size] > threshold ? -1 : edits[b.size];
    }

    @Scalar(
            name = "soundex",
            safe = true,
            doc = "The Soundex code of a word, or the word itself if it starts with no ASCII letter.",
            example = "soundex('Rupert')",
            result = "R163")
    public static void soundex(Slice word, ByteSink out) {
        if (word.length() == 0 || letter(word.at(0)) < 0) {
            out.write(word);
            return;
        }
        int end = out.size() + 4;
        out.writeByte('A' + letter(word.at(0)));
        char last = SOUNDS.charAt(letter(word.at(0)));
        for (int at = 1; at < word.length() && out.size() < end; at++) {
            char sound = letter(word.at(at)) < 0 ? '0' : SOUNDS.charAt(letter(word.at(at)));
            if (sound > '0' && sound != last) {
                out.writeByte(sound);
            }
            last = sound == '-' ? last : sound;
        }
        while (out.size() < end) {
            out.writeByte('0');
        }
    }

    /** The place in the alphabet from 0, or -1. */
    private static int letter(byte character) {
        int place = (character | 0x20) - 'a';
        return place >= 0 && place < SOUNDS.length() ? place : -1;
    }

    @Scalar(
            name = "luhn_check",
            safe = true,
            doc = "Whether a string is digits whose Luhn checksum is right.",
            example = "luhn_check('59')",
            result = "true")
    public static boolean luhnCheck(Slice digits) {
        long sum = 0;
        for (int place = 0; place < digits.length(); place++) {
            int digit = digits.at(digits.length() - 1 - place) - '0';
            if (digit < 0 || digit > 9) {
                return false;
            }
            int weighted = digit << (place & 1);
            sum += weighted > 9 ? weighted - 9 : weighted;
        }
        return digits.length() > 0 && sum % 10 == 0;
    }
}
