package dev.kindling;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindling.error.KindlingException;
import dev.kindling.types.StructType;
import java.util.List;
import org.assertj.core.api.ThrowableAssert;

/** Short ways to make frames and to check errors. */
final class Frames {
    private Frames() {}

    static DataFrame of(Session session, String schema, Row... rows) {
        return session.createDataFrame(List.of(rows), StructType.fromDDL(schema));
    }

    /** The frame is made from an RDD, so that it has this many partitions and no known size. */
    static DataFrame inPartitions(Session session, int partitions, String schema, Row... rows) {
        return session.createDataFrame(session.parallelize(List.of(rows), partitions), StructType.fromDDL(schema));
    }

    static void assertFails(String condition, String messagePart, ThrowableAssert.ThrowingCallable action) {
        assertThatThrownBy(action)
                .isInstanceOf(KindlingException.class)
                .hasMessageStartingWith("[" + condition + "] ")
                .hasMessageContaining(messagePart);
    }

    /** One section of {@code explain(true)}, without its heading. */
    static String section(DataFrame frame, String name) {
        String text = frame.explainString(true) + "\n==";
        int start = text.indexOf('\n', text.indexOf("== " + name)) + 1;
        return text.substring(start, text.indexOf("\n==", start)).strip() + "\n";
    }
}
