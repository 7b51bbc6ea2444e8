package dev.kindling;

import dev.kindling.error.KindlingException;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Programs that {@link GuestTest} runs in JVMs of their own. Each prints nothing unless it fails. */
final class Guests {
    private Guests() {}

    /** Collects more than the heap holds, also where the application has filled most of that. */
    static final class Greedy {
        private Greedy() {}

        public static void main(String[] args) {
            try (Session session = Session.create()) {
                DataFrame ids = session.range(1_000_000_000);
                refused(ids::collectAsList);
                refused(() -> ids.collectAsList(Long.class));
                refused(() -> ids.selectExpr("repeat('x', 500000)").collect());
                refused(() -> ids.rdd(Long.class)
                        .mapToPair(id -> Pair.of(id, new long[100]))
                        .collectAsMap());
                refused(() -> ids.rdd(Long.class).take(Integer.MAX_VALUE));
                List<byte[]> own =
                        Stream.generate(() -> new byte[10_000]).limit(4000).toList();
                refused(ids::collectAsList);
                try (Stream<byte[]> wide = ids.rdd().map(row -> new byte[100_000]).stream()) {
                    if (wide.limit(own.size()).count() != own.size()) {
                        throw new AssertionError();
                    }
                }
            }
        }

        private static void refused(Runnable collect) {
            try {
                collect.run();
            } catch (KindlingException e) {
                if (e.getMessage().contains("toLocalIterator(), stream() or toArrowReader()")) {
                    return;
                }
                throw e;
            }
            throw new AssertionError("It was collected");
        }
    }

    /** Each query makes several times the heap in values. */
    static final class Wide {
        private static final String WIDE = "(SELECT id, repeat(CAST(id % 10 AS STRING), 100000) s FROM range(1500))";

        private Wide() {}

        public static void main(String[] args) {
            try (Session session = Session.builder()
                    .config("spark.local.dir", args[0])
                    .config("kindling.threads", 2)
                    .create()) {
                check(
                        session,
                        300_000_000,
                        "SELECT sum(length(a.s || b.s)) FROM " + WIDE + " a JOIN " + WIDE + " b USING (id)");
                check(
                        session,
                        400_000_000,
                        "SELECT sum(length(upper(s))) FROM range(4000) a JOIN (FROM " + WIDE
                                + " SELECT * WHERE id < 2) b ON a.id % 2 = b.id");
                check(
                        session,
                        50_000_000,
                        "SELECT count(n + id) FROM range(500) LATERAL VIEW explode(sequence(id + 1, id + 100000)) AS n");
                check(
                        session,
                        300_000_000,
                        "SELECT sum(length(s || n)) - 3000 FROM (FROM " + WIDE
                                + " SELECT * WHERE id < 3) LATERAL VIEW explode(array_repeat(id, 1000)) AS n");
                check(
                        session,
                        300,
                        "SELECT count(*) FROM range(3000) WHERE repeat(CAST(id % 10 AS STRING), 100000) LIKE '%77'");
                check(
                        session,
                        100_000,
                        "SELECT bigint(length(max(lpad(CAST(id AS STRING), 100000, 'x')))) FROM range(3000)");
                check(
                        session,
                        3,
                        "SELECT sum(length(IF(id < 3, repeat('x', int(1 + id DIV 3 * 2000000000)), ''))) FROM range(5)");
                checkRefused(session, "SELECT explode(sequence(id, 15000000)) FROM range(1)");
                checkRefused(session, "SELECT explode(sequence(1, 15000000))");
            }
        }

        private static void check(Session session, long expected, String query) {
            long found = session.sql(query).collectAsList(Long.class).get(0);
            if (found != expected) {
                throw new AssertionError(query + " gave " + found);
            }
        }

        private static void checkRefused(Session session, String query) {
            try {
                throw new AssertionError(query + " gave " + session.sql(query).count() + " rows");
            } catch (KindlingException e) {
                if (!e.getCondition().equals("UNABLE_TO_ACQUIRE_MEMORY")) {
                    throw e;
                }
            }
        }
    }

    /** Dies with spill files open. */
    static final class Killed {
        private Killed() {}

        public static void main(String[] args) {
            Session.builder()
                    .config("spark.local.dir", args[0])
                    .config("kindling.shuffle.toDisk", true)
                    .create()
                    .range(100)
                    .repartition(2)
                    .foreach(row -> Runtime.getRuntime().halt(0));
        }
    }

    /** An application with its own records, functions and files. */
    public static final class App implements Consumer<Path> {
        record Sale(long id) {}

        @Override
        public void accept(Path folder) {
            try (Session session = Session.builder()
                    .config("spark.local.dir", folder)
                    .config("kindling.shuffle.toDisk", true)
                    .create()) {
                ClassLoader loader = Thread.currentThread().getContextClassLoader();
                Rdd<Sale> sales = session.range(0, 5000, 1, 4)
                        .rdd(Sale.class)
                        .filter(sale -> Thread.currentThread().getContextClassLoader() == loader)
                        .repartition(3)
                        .cache();
                for (String format : List.of("csv", "json", "arrow")) {
                    session.createDataFrame(sales, Sale.class)
                            .write()
                            .mode("overwrite")
                            .format(format)
                            .save(folder.resolve(format));
                    if (session.read()
                                    .format(format)
                                    .load(folder.resolve(format))
                                    .count()
                            != 5000) {
                        throw new AssertionError(format);
                    }
                }
            }
        }
    }

    /** Deploys the application, beside Kindling and then with its own copy of that, and waits for it to be unloaded. */
    static final class Container {
        private Container() {}

        public static void main(String[] args) throws Exception {
            for (boolean ownKindling : new boolean[] {false, true}) {
                WeakReference<ClassLoader> deployed = deploy(Path.of(args[0]), ownKindling);
                if (ownKindling) {
                    displaceRecordTypes();
                }
                // Kindling's idle threads hold their own copy of it until they end.
                for (int tries = ownKindling ? 80 : 10; deployed.get() != null; tries--) {
                    if (tries == 0) {
                        throw new AssertionError("The class loader is pinned: " + ownKindling);
                    }
                    ManagementFactory.getMemoryMXBean().gc();
                    Thread.sleep(100);
                }
            }
        }

        /** JDK 17 remembers the last record whose generated methods it linked, whoever's that is. */
        private static void displaceRecordTypes() {
            record Last(Path path) {}
            Last last = new Last(Path.of("."));
            if (!new HashSet<>(List.of(last)).contains(new Last(last.path()))) {
                throw new AssertionError(last);
            }
        }

        @SuppressWarnings("unchecked")
        private static WeakReference<ClassLoader> deploy(Path folder, boolean ownKindling) throws Exception {
            List<URL> urls = new ArrayList<>();
            for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
                urls.add(Path.of(entry).toUri().toURL());
            }
            ClassLoader system = ClassLoader.getSystemClassLoader();
            ClassLoader withoutApp = new ClassLoader(null) {
                @Override
                protected Class<?> findClass(String name) throws ClassNotFoundException {
                    if (name.contains("Guests")) {
                        throw new ClassNotFoundException(name);
                    }
                    return system.loadClass(name);
                }
            };
            try (URLClassLoader loader = new URLClassLoader(
                    urls.toArray(new URL[0]), ownKindling ? ClassLoader.getPlatformClassLoader() : withoutApp)) {
                Thread.currentThread().setContextClassLoader(loader);
                ((Consumer<Path>) loader.loadClass("dev.kindling.Guests$App")
                                .getConstructor()
                                .newInstance())
                        .accept(folder);
                Thread.currentThread().setContextClassLoader(system);
                return new WeakReference<>(loader);
            }
        }
    }
}
