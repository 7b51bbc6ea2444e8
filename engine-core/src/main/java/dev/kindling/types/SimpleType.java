package dev.kindling.types;

/** The types that take no parameters. */
public enum SimpleType implements DataType {
    /** The type of a bare NULL, which has no other value. */
    NULL("void", "void"),
    /** Read as {@code Boolean}. */
    BOOLEAN("boolean", "boolean"),
    /** TINYINT, read as {@code Byte}. */
    BYTE("tinyint", "byte"),
    /** SMALLINT, read as {@code Short}. */
    SHORT("smallint", "short"),
    /** Read as {@code Integer}. */
    INT("int", "integer"),
    /** BIGINT, read as {@code Long}. */
    LONG("bigint", "long"),
    /** Read as {@code Float}. */
    FLOAT("float", "float"),
    /** Read as {@code Double}. */
    DOUBLE("double", "double"),
    /** Text in UTF-8, read as {@code String}. */
    STRING("string", "string"),
    /** Read as {@code byte[]}. */
    BINARY("binary", "binary"),
    /** Read as {@code LocalDate}. */
    DATE("date", "date"),
    /** A date and a time in no zone, to the microsecond, read as {@code LocalDateTime}. */
    TIMESTAMP_NTZ("timestamp_ntz", "timestamp_ntz"),
    /** A moment, to the microsecond, read as {@code Instant} and shown in the session's zone. */
    TIMESTAMP("timestamp", "timestamp");

    private final String ddl;
    private final String typeName;

    SimpleType(String ddl, String typeName) {
        this.ddl = ddl;
        this.typeName = typeName;
    }

    @Override
    public String catalogString() {
        return ddl;
    }

    @Override
    public String typeName() {
        return typeName;
    }

    @Override
    public String toString() {
        return ddl;
    }
}
