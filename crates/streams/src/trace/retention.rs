//! What a RocksDB window or session store still returns, and still accepts.

pub struct Retention {
    period: i64,
    /// The latest time that was written. The store's clock, which can trail the operator's.
    latest: i64,
}

impl Retention {
    pub fn new(period: i64) -> Self {
        Self { period, latest: -1 }
    }

    /// The earliest time that a read still sees.
    pub fn earliest(&self) -> i64 {
        self.latest - self.period + 1
    }

    /// Notes a write. Whole segments expire, so one that is a little too old is still accepted.
    pub fn accepts(&mut self, time: i64) -> bool {
        self.latest = self.latest.max(time);
        let segment = (self.period / 2).max(60_000);
        time / segment >= (self.latest - self.period) / segment
    }
}
