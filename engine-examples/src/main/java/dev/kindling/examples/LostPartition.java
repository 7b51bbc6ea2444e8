package dev.kindling.examples;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.kindling.Pair;
import dev.kindling.PairRdd;
import dev.kindling.Session;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/** Word counts joined with a glossary. A shuffle file is deleted between two runs, and only its map task runs again. */
@Command(name = "recovery", description = "Loses a shuffle file, and prints what was recomputed.")
final class LostPartition extends Example {
    @Override
    void run(Session session, PrintWriter out) throws IOException {
        Path folder = Files.createTempDirectory("kindling-example-");
        try {
            session.conf().set("spark.local.dir", folder);
            session.conf().set("kindling.shuffle.toDisk", true);
            PairRdd<String, Long> counts = Words.count(session.parallelize(Words.sample(), 4));
            counts.count();
            Path victim = anyShuffleFileIn(folder);

            PairRdd<String, String> kinds = session.parallelizePairs(
                    List.of(Pair.of("grass", "tinder"), Pair.of("twigs", "kindling"), Pair.of("wood", "fuel")), 2);
            PairRdd<String, Pair<Long, String>> joined = counts.join(kinds);
            out.println(joined.toDebugString() + "\n");
            report("First run", joined, session, out);

            Files.delete(victim);
            out.println("\nDeleted one of the four shuffle files of the word count.\n");
            report("Second run", joined, session, out);
        } finally {
            session.close();
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    /** They lie in a folder of the session's own, beside which is that folder's lock file. */
    private static Path anyShuffleFileIn(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile)
                    .filter(file -> !folder.equals(file.getParent()))
                    .findAny()
                    .orElseThrow();
        }
    }

    private static void report(
            String title, PairRdd<String, Pair<Long, String>> joined, Session session, PrintWriter out) {
        out.println(title + ": " + new TreeMap<>(joined.collectAsMap()));
        List<String> recomputed = session.lastJob().orElseThrow().tasks().stream()
                .flatMap(task -> task.recomputed().stream())
                .toList();
        out.println("Recomputed: " + (recomputed.isEmpty() ? "nothing" : String.join(", ", recomputed)));
    }
}
