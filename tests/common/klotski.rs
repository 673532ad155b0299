//! 4x5 layouts: known ones and random ones.

use fearless_simd::Level;
use proptest::prelude::*;

use super::twin::{self, Rows};

pub const CLASSIC: &str = "BAAC/BAAC/DEEF/DGHF/I..J";
pub const NAMED: &str = include_str!("../data/named.tsv");
/// One random layout of each piece set.
pub const SAMPLES: &str = include_str!("../data/samples.tsv");
/// The deepest layout of each piece set.
pub const HARDEST: &str = include_str!("../data/hardest.tsv");

/// Every instruction set that this machine has.
pub fn instruction_sets() -> Vec<(&'static str, Level)> {
    let best = Level::try_detect().unwrap_or(Level::baseline());
    let sets = cfg_select! {
        any(target_arch = "x86", target_arch = "x86_64") => [
            ("avx512", best.as_avx512().map(Level::Avx512)),
            ("avx2", best.as_avx2().map(Level::Avx2)),
            ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
            ("sse2", best.as_sse2().map(Level::Sse2)),
        ],
        _ => [("native", Some(best))],
    };
    let sets = sets.into_iter().filter_map(|(name, level)| Some((name, level?)));
    sets.chain([("scalar", Level::fallback())]).collect()
}

/// Layouts of any piece set, with a number of empty cells in `empties`.
pub fn layouts(empties: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = String> {
    let order = Just(Vec::from_iter(0..20_usize)).prop_shuffle();
    let shapes = prop::collection::vec((1..=2_usize, 1..=2_usize), 20);
    let choices = (0..4_usize, 0..3_usize, order, shapes, empties);
    choices.prop_map(|(row, column, order, shapes, empties)| {
        let mut rows: Rows = vec![vec!['.'; 4]; 5];
        let mut names = "ABCDEFGHIJKLMNPQR".chars();
        let mut put = |top: usize, left: usize, (height, width): (usize, usize)| {
            let cells = (0..height * width).map(|at| (top + at / width, left + at % width));
            let room = rows.concat().iter().filter(|&&tile| tile == '.').count();
            if room >= empties + height * width
                && cells.clone().all(|(r, c)| r < 5 && c < 4 && rows[r][c] == '.')
            {
                let name = names.next().unwrap();
                cells.for_each(|(r, c)| rows[r][c] = name);
            }
        };
        put(row, column, (2, 2));
        for (cell, shape) in order.iter().zip(shapes).filter(|&(_, shape)| shape != (2, 2)) {
            put(cell / 4, cell % 4, shape);
        }
        order.iter().for_each(|cell| put(cell / 4, cell % 4, (1, 1)));
        twin::print(&rows)
    })
}

/// The goal that has the top-left corner of piece `A` at `row` and `column`.
pub fn exit_at(row: usize, column: usize) -> String {
    let mut rows: Rows = vec![vec!['.'; 4]; 5];
    rows[row..row + 2].iter_mut().for_each(|cells| cells[column..column + 2].fill('A'));
    twin::print(&rows)
}
