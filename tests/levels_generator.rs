//! Generated levels, checked with the solver.

mod common;

use std::collections::HashSet;

use huarongdao::{
    Census, Generator, KlotskiBoard, KlotskiSolver, LevelError, Metric, PieceSet, Solver,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};

fn optimum(level: &KlotskiBoard, metric: Metric) -> usize {
    KlotskiSolver::new().metric(metric).solve(level).unwrap().len()
}

fn set_of(level: &KlotskiBoard) -> PieceSet {
    level.try_into().unwrap()
}

fn within(vertical: u8, horizontal: u8, soldiers: u8) -> Generator {
    Generator::new().piece_set(PieceSet::new(vertical, horizontal, soldiers).unwrap())
}

#[test]
fn every_length_exists_in_the_deepest_set() {
    for length in 0..=138 {
        let level = within(3, 2, 4).seed(length as u64).level(length).unwrap();
        assert_eq!(optimum(&level, Metric::Moves), length);
    }
}

#[test]
fn each_metric_reaches_its_maximum_and_names_it() {
    for (metric, maximum) in Metric::ALL.into_iter().zip([138, 150, 179]) {
        let generator = Generator::new().metric(metric);
        for length in [1, 20, maximum] {
            assert_eq!(optimum(&generator.level(length).unwrap(), metric), length);
        }
        assert_eq!(generator.level(maximum + 1), Err(LevelError::TooLong { maximum, metric }));
    }
}

#[test]
fn impossible_requests_say_why() {
    let message = |result: Result<_, LevelError>| result.unwrap_err().to_string();
    let too_long = "no level takes that many moves: the maximum is 93";
    assert_eq!(message(within(4, 1, 4).levels(94, 1)), too_long);
    assert_eq!(message(within(4, 1, 4).levels(usize::MAX, usize::MAX)), too_long);
    assert_eq!(within(0, 7, 0).level(0), Err(LevelError::Unsolvable));
    assert_eq!(Generator::new().levels(138, usize::MAX), Err(LevelError::TooFew { available: 6 }));
}

#[test]
fn a_seed_always_gives_the_same_level() {
    let levels = [
        Generator::new().level(1),
        Generator::new().seed(7).level(40),
        Generator::new().seed(u64::MAX).metric(Metric::Steps).level(100),
        within(4, 1, 4).seed(1).metric(Metric::Slides).level(90),
    ];
    let pinned = [
        "BCDE/FG.H/F.II/AA.J/AA.K",
        "BCDD/EEFF/GG../AAHH/AAII",
        "BBAA/CDAA/CD../EEFG/HHII",
        ".AAB/CAAB/C.DD/EFGH/EIJH",
    ];
    assert_eq!(levels.map(|level| format!("{:#}", level.unwrap())), pinned);
}

#[test]
fn seeds_give_variety() {
    for length in [1, 8] {
        let levels: HashSet<_> =
            (0..50).map(|seed| Generator::new().seed(seed).level(length).unwrap()).collect();
        assert_eq!(levels.len(), 50);
        assert!(levels.iter().map(set_of).collect::<HashSet<_>>().len() >= 30);
        assert!(levels.iter().filter(|level| set_of(level).empty_cells() > 8).count() <= 10);
    }
}

#[test]
fn several_levels_come_from_different_sets_and_extend_fewer() {
    let generator = Generator::new().seed(3);
    let levels = generator.levels(12, 8).unwrap();
    assert_eq!(levels.iter().map(set_of).collect::<HashSet<_>>().len(), 8);
    assert!(levels.iter().all(|level| optimum(level, Metric::Moves) == 12));
    for count in [0, 1, 3] {
        assert_eq!(generator.levels(12, count).unwrap(), levels[..count]);
    }
}

#[test]
fn levels_share_sets_once_each_has_given_one() {
    let levels = Generator::new().levels(95, 30).unwrap();
    assert_eq!(levels.iter().collect::<HashSet<_>>().len(), 30);
    assert_eq!(levels.iter().map(set_of).collect::<HashSet<_>>().len(), 3);
    assert!(levels.iter().all(|level| optimum(level, Metric::Moves) == 95));
}

proptest! {
    #![proptest_config(common::seeded(20))]

    #[test]
    fn a_set_gives_as_many_levels_as_the_census_counts(
        set in select(PieceSet::all().collect::<Vec<_>>()),
        metric in select(&Metric::ALL),
        seed: u64,
        at: Index,
    ) {
        let census = Census::new(set, metric);
        prop_assume!(census.solvable() > 0);
        let length = at.index(census.by_distance().len());
        let available = census.by_distance()[length];
        let generator = Generator::new().piece_set(set).metric(metric).seed(seed);
        let levels = generator.levels(length, available).unwrap();
        prop_assert_eq!(levels.iter().collect::<HashSet<_>>().len(), available);
        prop_assert!(levels.iter().all(|level| set_of(level) == set));
        prop_assert_eq!(optimum(&levels[0], metric), length);
        prop_assert_eq!(generator.levels(length, available + 1), Err(LevelError::TooFew { available }));
    }
}
