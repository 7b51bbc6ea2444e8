package dev.kindling.types;

/** The types that take no parameters. */
public enum SimpleType implements DataType {
    NULL("void", "void"),
    BOOLEAN("boolean", "boolean"),
    BYTE("tinyint", "byte"),
    SHORT("smallint", "short"),
    INT("int", "integer"),
    LONG("bigint", "long"),
    FLOAT("float", "float"),
    DOUBLE("double", "double"),
    STRING("string", "string"),
    BINARY("binary", "binary"),
    DATE("date", "date"),
    TIMESTAMP_NTZ("timestamp_ntz", "timestamp_ntz"),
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
