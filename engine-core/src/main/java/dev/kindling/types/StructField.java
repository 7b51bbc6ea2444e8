package dev.kindling.types;

import java.io.Serializable;

/** A named column of a schema, or a field of a struct. */
public record StructField(String name, DataType dataType, boolean nullable) implements Serializable {}
