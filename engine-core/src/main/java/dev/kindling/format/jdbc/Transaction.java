package dev.kindling.format.jdbc;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A connection with autocommit off. Closing it undoes what is not committed, and hands it back as it came. */
final class Transaction implements AutoCloseable {
    private final Connection connection;
    private final int timeout;
    private final boolean wasAutoCommit;
    private final Dialect dialect;
    private final String quote;
    private final List<PreparedStatement> statements = new ArrayList<>();
    private int earlierTimeout = -1;

    Transaction(Connection connection, int timeout) throws SQLException {
        this.connection = connection;
        this.timeout = timeout;
        DatabaseMetaData about = connection.getMetaData();
        dialect = Dialect.of(about.getDatabaseProductName());
        quote = about.getIdentifierQuoteString().isBlank() ? "\"" : about.getIdentifierQuoteString();
        wasAutoCommit = connection.getAutoCommit();
        connection.setAutoCommit(false);
    }

    Connection connection() {
        return connection;
    }

    Dialect dialect() {
        return dialect;
    }

    String quote(String name) {
        return quote + name.replace(quote, quote + quote) + quote;
    }

    /** The statement is closed with this transaction at the latest, if by no one else. */
    PreparedStatement prepare(String sql) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        statements.add(statement);
        if (timeout > 0) {
            if (earlierTimeout < 0) {
                earlierTimeout = statement.getQueryTimeout();
            }
            statement.setQueryTimeout(timeout);
        }
        return statement;
    }

    void execute(String sql) throws SQLException {
        prepare(sql).execute();
    }

    List<DatabaseColumn> columnsOf(String relation) throws SQLException {
        try (ResultSet none =
                prepare("SELECT * FROM " + relation + " WHERE 1 = 0").executeQuery()) {
            return DatabaseColumn.allOf(none.getMetaData());
        }
    }

    @Override
    public void close() throws SQLException {
        try (connection) {
            if (connection.isClosed()) {
                return;
            }
            for (PreparedStatement statement : statements) {
                statement.close();
            }
            connection.rollback();
            if (earlierTimeout >= 0) {
                // H2 keeps a statement's timeout on its connection.
                try (java.sql.Statement statement = connection.createStatement()) {
                    statement.setQueryTimeout(earlierTimeout);
                }
            }
            connection.setAutoCommit(wasAutoCommit);
        }
    }
}
