//! The classic surprises, as `timeline` blocks.

pub const PRESETS: [(&str, &str); 14] = [
    ("Late, but within grace", "tumbling size=10 grace=5\na @3\na @12\na @7\na @15\na @8"),
    ("Another key closes your window", "tumbling size=10 grace=0\na @4\nb @11\na @6"),
    ("A final result waits for more records", "tumbling size=10 grace=2 suppress\na @1\na @9\na @11\nb @12"),
    ("Late for one hop, in time for the next", "hopping size=10 advance=5 grace=0\na @7\na @12\na @8"),
    ("Sliding windows follow the records", "sliding difference=10 grace=0\na @14\na @19\na @23\na @36"),
    ("One record merges two sessions", "session gap=5 grace=10\na @10\na @19\na @14"),
    ("Exactly one gap apart", "session gap=5 grace=0\na @10\na @15\na @21"),
    (
        "Every pair in the window joins",
        "stream-stream-join join=inner difference=5 grace=0\nleft a=1 @10\nleft a=2 @12\nright a=x @15\nright a=y @17",
    ),
    (
        "A left join holds its non-match back",
        "stream-stream-join join=left difference=5 grace=0\nleft a=1 @10\nright b=x @15\nright b=y @16",
    ),
    ("The row came too late", "stream-table-join join=inner\nleft a=1 @1\nright a=x @2\nleft a=2 @3\nright a=y @4"),
    (
        "A tombstone turns matches into nulls",
        "stream-table-join join=left\nright a=x @1\nleft a=1 @2\nright a=null @3\nleft a=2 @4",
    ),
    ("Both tables trigger", "table-table-join join=inner\nleft a=1 @1\nright a=x @2\nright a=y @3\nleft a=null @4"),
    ("A stream's count only grows", "stream-count\nann=oslo @1\nann=rome @2\nann=null @3"),
    ("A table's count also shrinks", "table-regroup-count\nann=oslo @1\nbob=oslo @2\nann=rome @3\nbob=null @4"),
];

/// For the lab that compares the four windows.
pub const COMPARISONS: [(&str, [(&str, &str); 4]); 3] = [
    (
        "A burst across a boundary",
        [("length", "10"), ("advance", "5"), ("grace", "0"), ("records", "a @17\na @19\na @22\na @38")],
    ),
    (
        "Late for some, in time for others",
        [("length", "10"), ("advance", "5"), ("grace", "0"), ("records", "a @12\na @21\na @16")],
    ),
    (
        "Steady traffic never ends a session",
        [("length", "10"), ("advance", "5"), ("grace", "0"), ("records", "a @10\na @18\na @26\na @34")],
    ),
];
