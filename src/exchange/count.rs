//! The number of shortest solutions. Counts saturate at `u128::MAX`.

use super::breadth_first::BreadthFirst;
use super::terraces::Descent;
use super::{ExchangeBoard, ExchangeMoves, Side, collect};
use crate::search::{Budget, OutOfMemory};

/// Counts by visiting every row on the way.
fn by_search(board: &ExchangeBoard, mut budget: Budget) -> Result<u128, OutOfMemory> {
    BreadthFirst::new(board, &mut budget)?.count(&mut budget)
}

/// Counts for a standard row with one gap, which must drop onto an end of each terrace and then
/// sweep to the other.
pub(super) fn with_one_gap(descent: &Descent) -> u128 {
    let place = descent.places[0];
    let mut ends = [(place, 1), (place, 0)];
    for terrace in &descent.terraces {
        let ways_to = |end: u32| {
            let near = ends.iter().filter(|(place, _)| place.abs_diff(end) <= 1);
            near.fold(0, |sum: u128, &(_, ways)| sum.saturating_add(ways))
        };
        let (left, right) = (terrace.left, terrace.right);
        ends = [(right, ways_to(left)), (left, if left < right { ways_to(right) } else { 0 })];
    }
    ends[0].1
}

/// Counts for a standard row that `moves` solves.
///
/// A row has at least as many solutions as any later one. So this counts from ever earlier rows of
/// that solution, and on a long row meets an overflow while the searches are still small.
pub(super) fn from_the_end(
    board: &ExchangeBoard,
    mut moves: ExchangeMoves,
    mut budget: Budget,
) -> Result<u128, OutOfMemory> {
    // The last pieces may cross all the gaps with no choice, and some hundred moves more overflow.
    moves.keep_last(2 * board.gap_count() as u64 + 512);
    let mut endgame = budget.vec(moves.remaining() as usize)?;
    endgame.extend(moves);
    let mut cells = collect(board.sorted(), &mut budget)?;
    let mut undone = 0;
    while let due = undone + undone / 8 + 8
        && due < endgame.len()
    {
        for step in endgame.iter().rev().take(due).skip(undone) {
            cells.swap(step.from(), step.to());
        }
        undone = due;
        // The pieces that are home already would only make the rows longer.
        let first = cells.iter().take_while(|&&cell| cell == Some(Side::B)).count();
        let home = cells.iter().rev().take_while(|&&cell| cell == Some(Side::A)).count();
        let mut budget = budget.clone();
        let row = collect(cells[first..cells.len() - home].iter().copied(), &mut budget)?;
        if by_search(&ExchangeBoard::standard(row), budget)? == u128::MAX {
            return Ok(u128::MAX);
        }
    }
    by_search(board, budget)
}
