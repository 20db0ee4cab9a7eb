package streamwise.conformance;

import java.nio.ByteBuffer;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;

/** Carries any object within one JVM, as its index in a shared list. Equal objects get equal bytes. */
public final class AnySerde<T> implements Serde<T> {
    private static final CopyOnWriteArrayList<Object> SEEN = new CopyOnWriteArrayList<>();

    @Override public Serializer<T> serializer() {
        return (topic, value) -> {
            if (value == null) return null;
            SEEN.addIfAbsent(value);
            return ByteBuffer.allocate(Integer.BYTES).putInt(SEEN.indexOf(value)).array();
        };
    }

    @SuppressWarnings("unchecked")
    @Override public Deserializer<T> deserializer() {
        return (topic, bytes) -> bytes == null ? null : (T) SEEN.get(ByteBuffer.wrap(bytes).getInt());
    }
}
