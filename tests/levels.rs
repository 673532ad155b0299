//! Piece sets, ranks and the census, against the reference table and the plain twin.

mod common;

use std::collections::{HashMap, HashSet, VecDeque};

use common::twin::{self, EXIT, Twin};
use huarongdao::{
    Census, KlotskiBoard, KlotskiSolver, Layouts, LevelError, Metric, PieceSet, Solver,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};

fn set(vertical: u8, horizontal: u8, soldiers: u8) -> PieceSet {
    PieceSet::new(vertical, horizontal, soldiers).unwrap()
}

fn any_set() -> impl Strategy<Value = PieceSet> {
    select(PieceSet::all().collect::<Vec<_>>())
}

fn table() -> Vec<Vec<usize>> {
    let numbers = |row: Vec<&str>| row.iter().map(|field| field.parse().unwrap()).collect();
    common::rows(include_str!("data/census.tsv")).map(numbers).collect()
}

fn pieces(set: PieceSet) -> [usize; 3] {
    [set.vertical(), set.horizontal(), set.soldiers()].map(usize::from)
}

#[test]
fn the_piece_sets_are_those_of_the_table() {
    let listed: Vec<_> = table().iter().map(|row| [row[0], row[1], row[2]]).collect();
    assert_eq!(PieceSet::all().map(pieces).collect::<Vec<_>>(), listed);
    assert!(PieceSet::all().is_sorted());

    let counts = || (0..=17).chain([127, 128, 255]);
    for (vertical, horizontal) in counts().flat_map(|v| counts().map(move |h| (v, h))) {
        for soldiers in counts() {
            let exists = listed.contains(&[vertical, horizontal, soldiers].map(usize::from));
            assert_eq!(PieceSet::new(vertical, horizontal, soldiers).is_ok(), exists);
        }
    }
}

#[test]
fn a_board_with_one_empty_cell_has_no_piece_set() {
    let board: KlotskiBoard = "BAAC/BAAC/DEEF/DGHF/IK.J".parse().unwrap();
    assert_eq!(PieceSet::try_from(&board), Err(LevelError::TooManyPieces));
    assert_eq!(Layouts::new(set(4, 1, 4)).rank(&board), None);
}

#[test]
fn the_census_matches_the_table() {
    for (column, metric) in Metric::ALL.into_iter().enumerate() {
        let families = PieceSet::all().filter(|set| set.soldiers() == 0);
        let mut all: Vec<_> = families.flat_map(|set| Census::of_family(set, metric)).collect();
        all.sort_by_key(Census::piece_set);
        assert_eq!(all.len(), 203);
        for (census, row) in all.iter().zip(table()) {
            let longest = census.max_distance().unwrap_or(0);
            let found = [census.layouts(), census.solvable(), longest, census.total_distance()];
            assert_eq!(
                found,
                [row[3], row[4], row[5 + 2 * column], row[6 + 2 * column]],
                "{row:?}"
            );
        }
        for census in all.iter().skip(column).step_by(9) {
            assert_eq!(&Census::new(census.piece_set(), metric), census);
        }
    }
}

#[test]
fn a_set_with_no_solvable_layout_has_no_longest_distance() {
    let census = Census::new(set(0, 7, 0), Metric::Moves);
    assert_eq!(
        (census.layouts(), census.by_distance(), census.max_distance()),
        (88, &[][..], None)
    );
}

/// The twin's distance of each layout, by a search back from all the solved ones.
fn twin_distances(layouts: &Layouts, metric: Metric) -> Vec<Option<u8>> {
    let twin = Twin::new(EXIT);
    let grids: Vec<_> = layouts.iter().map(|board| twin::parse(&board.to_string())).collect();
    let ranks: HashMap<_, _> = grids.iter().map(|grid| twin.key(grid)).zip(0..).collect();
    assert_eq!(ranks.len(), grids.len());
    let mut distances: Vec<_> =
        grids.iter().map(|grid| twin.is_solved(grid).then_some(0)).collect();
    let mut queue: VecDeque<_> = (0..grids.len()).filter(|&at| distances[at].is_some()).collect();
    while let Some(rank) = queue.pop_front() {
        for next in twin.successors(&grids[rank], metric) {
            let next: usize = ranks[&twin.key(&next)];
            if distances[next].is_none() {
                distances[next] = distances[rank].map(|distance| distance + 1);
                queue.push_back(next);
            }
        }
    }
    distances
}

#[test]
fn distances_in_small_sets_match_the_twin() {
    let sets = [(0, 0, 2), (0, 0, 14), (1, 0, 1), (0, 6, 1), (2, 0, 0), (4, 2, 0), (6, 0, 2)];
    for set in sets.map(|(vertical, horizontal, soldiers)| set(vertical, horizontal, soldiers)) {
        let layouts = Layouts::new(set);
        for metric in Metric::ALL {
            let expected = twin_distances(&layouts, metric);
            assert_eq!(layouts.distances(metric), expected, "{set:?} in {metric}");
            for (distance, &count) in (0..).zip(Census::new(set, metric).by_distance()) {
                assert_eq!(expected.iter().filter(|&&each| each == Some(distance)).count(), count);
            }
        }
    }
}

#[test]
fn iteration_gives_every_layout_once_in_order_of_rank() {
    let layouts = Layouts::new(set(4, 1, 4));
    assert_eq!(layouts.iter().collect::<HashSet<_>>().len(), 65_880);
    assert!(layouts.iter().enumerate().all(|(rank, board)| layouts.rank(&board) == Some(rank)));
    assert_eq!([layouts.unrank(65_880), layouts.unrank(usize::MAX)], [None, None]);
}

#[test]
fn ranks_never_change() {
    let layouts = Layouts::new(set(4, 1, 4));
    let grids = [0, 1, 12_345, 65_879].map(|rank| format!("{:#}", layouts.unrank(rank).unwrap()));
    let pinned = [
        "AABC/AABD/EFGH/EFG./IIJ.",
        "AABC/AABD/EFG./EFGH/IIJ.",
        "BCDE/BCFE/AA.G/AA.G/HIJJ",
        ".BCC/.DEF/GDEF/HIAA/JIAA",
    ];
    assert_eq!(grids, pinned);
}

proptest! {
    #![proptest_config(common::seeded(300))]

    #[test]
    fn rank_undoes_unrank_in_its_own_set_alone(set in any_set(), other in any_set(), at: Index) {
        let layouts = Layouts::new(set);
        let rank = at.index(layouts.len());
        // Through text, so that the parser vouches for the layout.
        let board: KlotskiBoard = layouts.unrank(rank).unwrap().to_string().parse().unwrap();
        prop_assert_eq!(PieceSet::try_from(&board), Ok(set));
        prop_assert_eq!(layouts.rank(&board), Some(rank));
        prop_assert_eq!(Layouts::new(other).rank(&board).is_some(), other == set);
    }
}

proptest! {
    #![proptest_config(common::seeded(24))]

    #[test]
    fn distances_match_the_solver(set in any_set(), metric in select(&Metric::ALL), at: [Index; 3]) {
        let layouts = Layouts::new(set);
        let distances = layouts.distances(metric);
        for rank in at.map(|at| at.index(layouts.len())) {
            let solution = KlotskiSolver::new().metric(metric).solve(&layouts.unrank(rank).unwrap());
            prop_assert_eq!(solution.ok().map(|found| found.len()), distances[rank].map(usize::from));
        }
    }
}
