//! Hands a puzzle that is plain Huarong Dao to the search that is tuned for it.

use alloc::boxed::Box;

use super::SlidingBoard;
use crate::{
    Board, GridBoard, KlotskiBoard, KlotskiSearch, KlotskiSolver, Metric, Move, Progress, Search,
    Solution, SolveError, Tile,
};

/// More than the heap that it takes to pass a 4x5 board and its solution from one type to the other.
const HANDOVER_BYTES: usize = 3 << 10;

#[derive(Debug)]
pub(super) struct Tuned {
    search: KlotskiSearch,
    board: SlidingBoard,
}

impl Tuned {
    /// `None` unless `board` fits a [`KlotskiBoard`], with a goal that shows only the 2x2.
    pub(super) fn new(
        board: &SlidingBoard,
        metric: Metric,
        memory_limit: usize,
    ) -> Option<Box<Self>> {
        let goal = board.goal();
        let memory_limit = memory_limit.checked_sub(HANDOVER_BYTES + size_of::<Self>())?;
        if (goal.width(), goal.height()) != (4, 5) || board.has_rails() || !board.doors().is_empty()
        {
            return None;
        }
        let (layout, [target]) = (board.grid(), goal.pieces().try_into().ok()?);
        let klotski = KlotskiBoard::try_from(&layout).ok().filter(|_| target.cells().len() == 4)?;
        let (letter, _) = klotski.piece_at(layout.piece(target.name())?.anchor())?;
        let goal = goal.map(|tile| if tile == Tile::Empty { tile } else { Tile::Piece(letter) });
        let solver = KlotskiSolver::new().metric(metric).memory_limit(memory_limit).goal(goal);
        Some(Box::new(Self { search: solver.search(&klotski).ok()?, board: board.clone() }))
    }

    pub(super) fn advance(&mut self, positions: usize) -> Progress {
        self.search.advance(positions)
    }

    /// A `KlotskiBoard` may have lettered the pieces afresh, so each move gets its name back.
    pub(super) fn finish(self) -> Result<Solution<SlidingBoard>, SolveError> {
        let solution = self.search.finish()?;
        let (metric, mut moves, mut board) =
            (solution.metric(), solution.into_moves(), self.board.clone());
        for step in &mut moves {
            let name = board.piece_at(step.from()).expect("a move starts at a piece");
            *step = Move::along(name, step.path().iter().copied().collect());
            board.apply(step).expect("both boards have the same rules");
        }
        Ok(Solution::new(self.board, moves, metric))
    }
}
