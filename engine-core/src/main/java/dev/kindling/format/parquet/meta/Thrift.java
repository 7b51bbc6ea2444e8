package dev.kindling.format.parquet.meta;

import dev.kindling.value.ByteSink;
import java.nio.ByteBuffer;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/** Moves Parquet's Thrift structures to and from bytes. The library's own transports would start SLF4J, which prints. */
public final class Thrift {
    private Thrift() {}
    /** Fills a structure from the first bytes of an array. Returns how many it took, or -1 if they do not hold one. */
    public static int read(TBase<?, ?> structure, byte[] bytes, int length) {
        Transport in = new Transport(ByteBuffer.wrap(bytes, 0, length), new ByteSink(0));
        try {
            structure.read(new TCompactProtocol(in, length, length));
            return in.source.position();
        } catch (TException | RuntimeException malformed) {
            return -1;
        }
    }

    public static void write(TBase<?, ?> structure, ByteSink out) {
        try {
            structure.write(new TCompactProtocol(new Transport(ByteBuffer.allocate(0), out)));
        } catch (TException e) {
            throw new IllegalStateException("Incomplete Parquet metadata", e);
        }
    }

    private static final class Transport extends TTransport {
        private final ByteBuffer source;
        private final ByteSink target;

        Transport(ByteBuffer source, ByteSink target) {
            this.source = source;
            this.target = target;
        }

        @Override
        public int read(byte[] bytes, int start, int length) throws TTransportException {
            checkReadBytesAvailable(length);
            source.get(bytes, start, length);
            return length;
        }

        @Override
        public void checkReadBytesAvailable(long count) throws TTransportException {
            if (count > source.remaining()) {
                throw new TTransportException(TTransportException.END_OF_FILE);
            }
        }

        @Override
        public void write(byte[] bytes, int start, int length) {
            target.write(bytes, start, start + length);
        }

        @Override
        public TConfiguration getConfiguration() {
            return TConfiguration.DEFAULT;
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void open() {}

        @Override
        public void close() {}

        @Override
        public void updateKnownMessageSize(long size) {}

        @Override
        public void resetMessageSizeAndConsumedBytes(long size) {}
    }
}
