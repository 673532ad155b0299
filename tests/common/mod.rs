//! What the tests and benchmarks share.

#![allow(dead_code, reason = "each test binary uses its own part")]

pub mod heap;
pub mod klotski;
pub mod sliding;
pub mod twin;

use proptest::test_runner::{Config, RngSeed};

/// The rows of a tab-separated table, without its header and comments.
pub fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    let lines = table.lines().filter(|line| !line.starts_with("# "));
    lines.skip(1).map(|line| line.split('\t').collect())
}

/// A count in a table, where `-` means unsolvable.
pub fn count(field: &str) -> Option<usize> {
    (field != "-").then(|| field.parse().unwrap())
}

/// Property tests try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(81), failure_persistence: None, ..Config::default() }
}
