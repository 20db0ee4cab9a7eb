//! The subjects that generated snippets are about.

use itertools::Itertools;

pub struct Domain {
    /// The class of the values, and in lower case the name of one.
    pub class: &'static str,
    pub topic: &'static str,
    /// Accessors that can be keys, each with the topic of a table that is keyed by it.
    pub keys: [(&'static str, &'static str); 3],
    pub flag: &'static str,
    pub tidy: &'static str,
    /// Other streams of events about the same things.
    pub events: [&'static str; 2],
}

#[rustfmt::skip]
pub static DOMAINS: [Domain; 8] = [
    Domain { class: "Purchase", topic: "purchases", keys: [("customer", "customers"), ("product", "products"), ("shop", "shops")], flag: "isPaid", tidy: "inEuros", events: ["refunds", "deliveries"] },
    Domain { class: "Ride", topic: "rides", keys: [("driver", "drivers"), ("city", "cities"), ("rider", "riders")], flag: "isFinished", tidy: "rounded", events: ["tips", "ratings"] },
    Domain { class: "Reading", topic: "readings", keys: [("site", "sites"), ("model", "models"), ("owner", "owners")], flag: "isValid", tidy: "inCelsius", events: ["alarms", "repairs"] },
    Domain { class: "Play", topic: "plays", keys: [("track", "tracks"), ("artist", "artists"), ("country", "countries")], flag: "isComplete", tidy: "anonymised", events: ["likes", "skips"] },
    Domain { class: "Loan", topic: "loans", keys: [("book", "books"), ("member", "members"), ("library", "libraries")], flag: "isOverdue", tidy: "withFine", events: ["returns", "renewals"] },
    Domain { class: "Parcel", topic: "parcels", keys: [("depot", "depots"), ("courier", "couriers"), ("route", "routes")], flag: "isExpress", tidy: "inGrams", events: ["scans", "complaints"] },
    Domain { class: "Claim", topic: "claims", keys: [("policy", "policies"), ("agent", "agents"), ("region", "regions")], flag: "isOpen", tidy: "redacted", events: ["payouts", "appeals"] },
    Domain { class: "Booking", topic: "bookings", keys: [("hotel", "hotels"), ("guest", "guests"), ("channel", "channels")], flag: "isConfirmed", tidy: "withTax", events: ["arrivals", "reviews"] },
];

/// The types that the snippets use, for compiling them.
pub fn java_declarations() -> String {
    let declare = |Domain { class, keys, flag, tidy, .. }: &Domain| {
        let keys = keys.iter().map(|(key, _)| format!("String {key}();")).join(" ");
        format!(
            "interface {class} {{ {keys} boolean {flag}(); {class} {tidy}(); {class} with(String details); {class} latest({class} other); \
             List<{class}> parts(); List<KeyValue<String, {class}>> byTag(); }}\nSerde<{class}> {}Serde = anySerde();\n",
            class.to_lowercase()
        )
    };
    DOMAINS.iter().map(declare).collect()
}
