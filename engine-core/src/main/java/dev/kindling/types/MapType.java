package dev.kindling.types;

/** Values under distinct keys that are never null. */
public record MapType(DataType keyType, DataType valueType, boolean valueContainsNull) implements DataType {
    /** The struct of {@code key} and {@code value} that one entry is. */
    public StructType entryType() {
        return new StructType().add("key", keyType, false).add("value", valueType, valueContainsNull);
    }

    @Override
    public String catalogString() {
        return "map<" + keyType.catalogString() + "," + valueType.catalogString() + ">";
    }

    @Override
    public String toDDL() {
        return "map<" + keyType.toDDL() + "," + valueType.toDDL() + ">";
    }

    @Override
    public String typeName() {
        return "map";
    }

    @Override
    public MapType asNullable() {
        return new MapType(keyType.asNullable(), valueType.asNullable(), true);
    }

    @Override
    public boolean isOrderable() {
        return false;
    }

    @Override
    public String toString() {
        return catalogString();
    }
}
