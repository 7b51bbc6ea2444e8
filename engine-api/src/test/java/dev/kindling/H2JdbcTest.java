package dev.kindling;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class H2JdbcTest extends JdbcContract {
    H2JdbcTest() throws SQLException {
        super("jdbc:h2:mem:contract;USER=me;PASSWORD=hunter22");
    }

    @Test
    void driverPropertiesReachTheDriver() {
        writer(session.range(2), "error").save();
        assertThat(reader("t")
                        .option("driver", "org.h2.Driver")
                        .option("driver.SCHEMA", "K")
                        .load()
                        .count())
                .isEqualTo(2);
    }
}
