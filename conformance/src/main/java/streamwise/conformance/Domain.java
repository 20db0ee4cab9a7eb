package streamwise.conformance;

import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.streams.kstream.ValueTransformerWithKey;
import org.apache.kafka.streams.processor.ProcessorContext;
import org.apache.kafka.streams.processor.api.FixedKeyProcessor;
import org.apache.kafka.streams.processor.api.FixedKeyRecord;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.Record;

/** The names that fixtures use besides Kafka's and the JDK's. No record ever passes through them. */
public abstract class Domain extends Snippet {
    public interface Order {
        String getId();
        String getCustomerId();
        String getProductId();
        String getRegion();
        long getAmount();
    }

    public interface Payment {
        String getOrderId();
    }

    public interface Customer {
        String getName();
        String getRegion();
    }

    public interface Click {
        int getStatus();
        String getUrl();
        String getUserId();
    }

    public record Settled(Order order, Payment payment) { }

    public record Enriched(Order order, Customer customer) { }

    protected final Serde<Order> orderSerde = anySerde();
    protected final Serde<Payment> paymentSerde = anySerde();
    protected final Serde<Customer> customerSerde = anySerde();
    protected final Serde<Click> clickSerde = anySerde();

    public static class Idle<K, V> implements Processor<String, String, K, V> {
        @Override public void process(Record<String, String> record) { }
    }

    public static class AuditProcessor extends Idle<String, String> { }

    public static class CountingProcessor extends Idle<String, Long> {
        public CountingProcessor(String store) { }
    }

    public static class GlobalUpdater extends Idle<Void, Void> {
        public GlobalUpdater(String store) { }
    }

    public static class TrimProcessor implements FixedKeyProcessor<String, String, String> {
        @Override public void process(FixedKeyRecord<String, String> record) { }
    }

    public static class DedupProcessor extends TrimProcessor {
        public DedupProcessor(String store) { }
    }

    public static class Passing implements ValueTransformerWithKey<Object, Object, Object> {
        @Override public void init(ProcessorContext context) { }

        @Override public Object transform(Object key, Object value) {
            return value;
        }

        @Override public void close() { }
    }
}
