package dev.kindling;

import com.google.common.collect.Sets;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.h2.jdbcx.JdbcDataSource;

/** The variables and files that the manual's examples take for granted. Each example is the body of a subclass's {@link #run}. */
public abstract class ManualScene {
    public record Sale(String category, int amount) {}

    private static final Path HERE = Path.of("").toAbsolutePath();

    protected final Session session = Session.create();
    protected final DataFrame sales =
            session.sql("SELECT * FROM VALUES ('books', 250, 2026), ('games', 120, 2025) t(category, amount, year)");
    protected final DataFrame people =
            session.sql("SELECT * FROM VALUES (1, 'Ana', NULL), (2, 'Ben', 1) t(id, name, boss)");
    protected final DataFrame frame = sales.select("category", "amount");
    protected final DataFrame totals = sales.groupBy("category").count();
    protected final List<Sale> report = new ArrayList<>();

    protected final BufferAllocator allocator = new RootAllocator();
    protected final VectorSchemaRoot root = frame.collectAsArrow(allocator);
    protected final ArrowReader reader = frame.toArrowReader(allocator);

    protected final String url = "jdbc:h2:mem:manual;DB_CLOSE_DELAY=-1;DATABASE_TO_LOWER=TRUE";
    protected final String user = "shop";
    protected final String password = "unused";
    protected final JdbcDataSource dataSource = new JdbcDataSource();

    protected abstract void run() throws Exception;

    protected final void use(VectorSchemaRoot rows) {
        System.out.println(rows.getRowCount());
    }

    /** Runs the named subclasses in a working directory that holds nothing else. */
    public static void main(String[] examples) throws Exception {
        for (String example : examples) {
            System.out.println("Running " + example);
            ManualScene scene = Class.forName(example)
                    .asSubclass(ManualScene.class)
                    .getConstructor()
                    .newInstance();
            Set<Path> before = listing();
            try (scene.session) {
                scene.writeFiles();
                scene.createTables();
                scene.run();
            }
            for (Path made : Sets.difference(listing(), before)) {
                MoreFiles.deleteRecursively(made, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        }
    }

    private static Set<Path> listing() throws IOException {
        return Set.copyOf(MoreFiles.listFiles(HERE));
    }

    private void writeFiles() throws IOException {
        Files.writeString(HERE.resolve("book.txt"), "dry grass and dry twigs\n");
        for (String name : List.of("sales.csv", "sales/all.csv.gz")) {
            sales.write().option("singleFile", true).option("header", true).csv(name);
        }
        sales.write().option("singleFile", true).json("events/all.jsonl.gz");
        sales.write().option("singleFile", true).parquet("trips/2024.parquet");
        sales.write().option("singleFile", true).arrow("trips.feather");
    }

    private void createTables() throws SQLException {
        dataSource.setURL(url);
        dataSource.setUser(user);
        dataSource.setPassword(password);
        try (Connection connection = dataSource.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE SCHEMA IF NOT EXISTS shop");
            statement.execute("CREATE TABLE IF NOT EXISTS shop.orders (id INT, placed DATE)");
        }
    }
}
