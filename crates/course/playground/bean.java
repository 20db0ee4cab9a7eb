@Configuration
public class LibraryTopology {
    private static final String LOANS = "loans";

    @Bean
    public KTable<String, String> titles(StreamsBuilder sb) {
        KTable<String, Loan> loans = sb.table(LOANS);
        KTable<String, Book> books = sb.table("books");
        return loans.join(books, Loan::isbn,
            (loan, book) -> book.title(),
            TableJoined.as("loan-book"), named("titles"));
    }

    private <V> Materialized<String, V,
            KeyValueStore<Bytes, byte[]>> named(String name) {
        return Materialized.as(name + "-store");
    }
}
