package com.example;

import static dev.kindling.Functions.col;
import static dev.kindling.Functions.explode;
import static dev.kindling.Functions.split;

import dev.kindling.DataFrame;
import dev.kindling.Session;

/** Prints the most frequent word of a file. */
public final class WordCount {
    private WordCount() {}

    static DataFrame count(DataFrame lines) {
        return lines.select(explode(split(col("value"), " ")).as("word"))
                .groupBy("word")
                .count();
    }

    public static void main(String[] args) {
        try (Session session = Session.create()) {
            DataFrame counts = count(session.read().text(args[0]));
            System.out.println(counts.orderBy(col("count").desc()).first());
        }
    }
}
