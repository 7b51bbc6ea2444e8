package dev.kindling.types;

/** A list of values of one type. */
public record ArrayType(DataType elementType, boolean containsNull) implements DataType {
    @Override
    public String catalogString() {
        return "array<" + elementType.catalogString() + ">";
    }

    @Override
    public String toDDL() {
        return "array<" + elementType.toDDL() + ">";
    }

    @Override
    public String typeName() {
        return "array";
    }

    @Override
    public ArrayType asNullable() {
        return new ArrayType(elementType.asNullable(), true);
    }

    @Override
    public boolean isOrderable() {
        return elementType.isOrderable();
    }

    @Override
    public String toString() {
        return catalogString();
    }
}
