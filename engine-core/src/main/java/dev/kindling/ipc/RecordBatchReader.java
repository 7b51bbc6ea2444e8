package dev.kindling.ipc;

import static com.google.common.base.Preconditions.checkArgument;

import dev.kindling.tree.Trees;
import dev.kindling.types.DataType;
import dev.kindling.types.SimpleType;
import dev.kindling.types.StructType;
import dev.kindling.vector.Batch;
import dev.kindling.vector.BooleanVector;
import dev.kindling.vector.BytesVector;
import dev.kindling.vector.DecimalBuilder;
import dev.kindling.vector.DoubleVector;
import dev.kindling.vector.IntVector;
import dev.kindling.vector.ListVector;
import dev.kindling.vector.LongVector;
import dev.kindling.vector.Nulls;
import dev.kindling.vector.Storage;
import dev.kindling.vector.StructVector;
import dev.kindling.vector.Vector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.RecordBatch;

/** Reads a message that {@link RecordBatchWriter} wrote. Strings stay in the message's own array. */
public final class RecordBatchReader {
    private final byte[] message;
    private final RecordBatch header = new RecordBatch();
    private final int bodyStart;
    private int nextNode;
    private int nextBuffer;

    private RecordBatchReader(byte[] message) {
        this.message = message;
        ByteBuffer framed = ByteBuffer.wrap(message).order(ByteOrder.LITTLE_ENDIAN);
        checkArgument(framed.getInt() == RecordBatchWriter.CONTINUATION, "not an Arrow message");
        bodyStart = 8 + framed.getInt();
        Message.getRootAsMessage(framed).header(header);
    }

    public static Batch read(byte[] message, List<DataType> types) {
        RecordBatchReader reader = new RecordBatchReader(message);
        return new Batch(Trees.map(types, reader::vector), (int) reader.header.length());
    }

    private Vector vector(DataType type) {
        FieldNode node = header.nodes(nextNode++);
        int size = (int) node.length();
        if (type == SimpleType.NULL) {
            return new IntVector(new int[size], size, Nulls.all(size));
        }
        ByteBuffer validity = buffer();
        long[] nulls = node.nullCount() == 0 ? null : nulls(validity, size);
        return switch (Storage.of(type)) {
            case BOOLEAN -> new BooleanVector(booleans(buffer(), size), size, nulls);
            case INT -> new IntVector(ints(buffer(), size, type), size, nulls);
            case LONG -> {
                long[] values = new long[size];
                buffer().asLongBuffer().get(values);
                yield new LongVector(values, size, nulls);
            }
            case DOUBLE -> new DoubleVector(doubles(buffer(), size, type), size, nulls);
            case DECIMAL -> decimals(buffer(), size).withNulls(nulls);
            case BYTES -> {
                ByteBuffer offsets = buffer();
                int data = buffer().arrayOffset();
                yield new BytesVector(
                        message, offsets(offsets, 0, size, data), offsets(offsets, 1, size, data), size, nulls);
            }
            case LIST -> {
                ByteBuffer offsets = buffer();
                Vector elements = vector(Storage.elementType(type));
                yield new ListVector(elements, offsets(offsets, 0, size, 0), offsets(offsets, 1, size, 0), size, nulls);
            }
            case STRUCT -> new StructVector(Trees.map(((StructType) type).fieldTypes(), this::vector), size, nulls);
        };
    }

    private ByteBuffer buffer() {
        Buffer buffer = header.buffers(nextBuffer++);
        return ByteBuffer.wrap(message)
                .slice(bodyStart + (int) buffer.offset(), (int) buffer.length())
                .order(ByteOrder.LITTLE_ENDIAN);
    }

    private static long[] nulls(ByteBuffer validity, int size) {
        long[] nulls = Nulls.allocate(size);
        for (int at = 0; at < (size + 7) / 8; at++) {
            nulls[at >>> 3] |= (~validity.get(at) & 0xFFL) << (at << 3);
        }
        return nulls;
    }

    private static byte[] booleans(ByteBuffer bits, int size) {
        byte[] values = new byte[size];
        for (int row = 0; row < size; row++) {
            values[row] = (byte) ((bits.get(row >>> 3) >> (row & 7)) & 1);
        }
        return values;
    }

    private static int[] ints(ByteBuffer buffer, int size, DataType type) {
        int[] values = new int[size];
        if (type == SimpleType.BYTE) {
            Arrays.setAll(values, buffer::get);
        } else if (type == SimpleType.SHORT) {
            Arrays.setAll(values, row -> buffer.getShort(2 * row));
        } else {
            buffer.asIntBuffer().get(values);
        }
        return values;
    }

    private static double[] doubles(ByteBuffer buffer, int size, DataType type) {
        double[] values = new double[size];
        if (type == SimpleType.FLOAT) {
            Arrays.setAll(values, row -> buffer.getFloat(4 * row));
        } else {
            buffer.asDoubleBuffer().get(values);
        }
        return values;
    }

    private static Vector decimals(ByteBuffer buffer, int size) {
        DecimalBuilder decimals = new DecimalBuilder(size);
        for (int row = 0; row < size; row++) {
            decimals.append(buffer.getLong(16 * row + 8), buffer.getLong(16 * row));
        }
        return decimals.build();
    }

    private static int[] offsets(ByteBuffer buffer, int first, int count, int base) {
        int[] offsets = new int[count];
        for (int i = 0; i < count; i++) {
            offsets[i] = base + buffer.getInt(4 * (first + i));
        }
        return offsets;
    }
}
