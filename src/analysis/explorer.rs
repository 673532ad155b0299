//! Building an analysis, for each kind of board.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::{Analysis, Index, Layers};
use crate::klotski::position::Position;
use crate::klotski::space::{Positions, State};
use crate::klotski::tuned::flood;
use crate::search::{Budget, OutOfMemory, Space};
use crate::sliding::SlidingSpace;
use crate::{
    Board, Buffers, KlotskiBoard, KlotskiSolver, Metric, Move, SlidingBoard, SlidingSolver,
    SolveError,
};

/// Goes between boards and their states.
pub(super) trait Explorer<B>: Send + Sync {
    /// The state of `board`, unless it plainly belongs to another puzzle.
    fn pack(&self, board: &B) -> Option<State>;

    fn unpack(&self, state: &[u64]) -> B;

    fn is_solved(&mut self, state: &[u64]) -> bool;

    /// The moves of `board` that lead to a state that is `wanted`.
    fn moves_where(&self, board: &B, wanted: &mut dyn FnMut(&[u64]) -> bool) -> Vec<Move>;
}

/// Floods from the start, and then from every solved position that this found.
fn explore<B, E: Explorer<B> + 'static>(
    start: B,
    metric: Metric,
    mut explorer: E,
    mut budget: Budget,
    mut flood: impl FnMut(&mut E, Vec<u64>, &mut Budget) -> Result<Layers, OutOfMemory>,
) -> Result<Analysis<B>, OutOfMemory> {
    let state = explorer.pack(&start).expect("a board belongs to its own puzzle");
    let mut sources = budget.vec(state.len())?;
    sources.extend(state);
    let from_start = flood(&mut explorer, sources, &mut budget)?;
    let mut solved = Vec::new();
    for state in from_start.states().filter(|state| explorer.is_solved(state)) {
        budget.reserve(&mut solved, state.len())?;
        solved.extend_from_slice(state);
    }
    let from_goal = flood(&mut explorer, solved, &mut budget)?;
    let numbered = if from_goal.len() > 0 { &from_goal } else { &from_start };
    let index = Index::new(numbered, numbered.len(), &mut budget)?;
    budget.take(size_of::<E>())?;
    Ok(Analysis { start, metric, explorer: Box::new(explorer), from_start, from_goal, index })
}

const TOO_LARGE: SolveError = SolveError::MemoryLimit { at_least: 0 };

impl KlotskiSolver {
    /// Explores everything that `board` can reach, under this solver's metric, goal and memory limit.
    ///
    /// # Errors
    /// If the goal does not suit `board`, or the positions do not fit in memory. A board that has no
    /// solution is no error.
    pub fn analyze(&self, board: &KlotskiBoard) -> Result<Analysis<KlotskiBoard>, SolveError> {
        let space = self.space(board)?;
        let (goal_is_symmetric, space) = (space.symmetric, space.without_symmetry());
        let mut buffers = Buffers::new();
        let flood = |space: &mut Positions, sources: Vec<u64>, budget: &mut Budget| {
            if space.names_only_the_square() {
                // The sources are one position, or all the solved ones that it reaches.
                let mirror = sources.first().map(|&at| Position::from_word(at).mirrored().word());
                let symmetric = goal_is_symmetric && mirror.is_some_and(|at| sources.contains(&at));
                let (states, ends) =
                    flood(space, self.instructions, &sources, symmetric, &mut buffers, budget)?;
                Ok(Layers::new(1, states, ends))
            } else {
                Layers::flood(space, sources, budget)
            }
        };
        explore(*board, space.metric, space, Budget::new(self.memory_limit), flood)
            .map_err(|OutOfMemory| TOO_LARGE)
    }
}

impl Explorer<KlotskiBoard> for Positions {
    fn pack(&self, board: &KlotskiBoard) -> Option<State> {
        self.pack(board)
    }

    fn unpack(&self, state: &[u64]) -> KlotskiBoard {
        self.unpack(state)
    }

    fn is_solved(&mut self, state: &[u64]) -> bool {
        self.is_goal(state)
    }

    fn moves_where(
        &self,
        board: &KlotskiBoard,
        wanted: &mut dyn FnMut(&[u64]) -> bool,
    ) -> Vec<Move> {
        let mut moves = Vec::new();
        self.for_each_move_of(board, |[piece, moved], next| {
            if wanted(next) {
                moves.push(board.describe(piece, moved));
            }
        });
        moves
    }
}

impl SlidingSolver {
    /// Explores everything that `board` can reach, under this solver's metric and memory limit.
    ///
    /// # Errors
    /// If the positions do not fit in memory. A board that has no solution is no error.
    pub fn analyze(&self, board: &SlidingBoard) -> Result<Analysis<SlidingBoard>, SolveError> {
        let mut budget = Budget::new(self.memory_limit);
        let analysis = SlidingSpace::new(board, self.metric, &[], &mut budget).and_then(|space| {
            let puzzle = SlidingPuzzle { space, start: board.clone(), metric: self.metric };
            explore(board.clone(), self.metric, puzzle, budget, |puzzle, sources, budget| {
                Layers::flood(&mut puzzle.space, sources, budget)
            })
        });
        analysis.map_err(|OutOfMemory| TOO_LARGE)
    }
}

struct SlidingPuzzle {
    space: SlidingSpace,
    start: SlidingBoard,
    metric: Metric,
}

impl Explorer<SlidingBoard> for SlidingPuzzle {
    fn pack(&self, board: &SlidingBoard) -> Option<State> {
        self.space.pack(board).filter(|_| self.start.has_rules_of(board)).map(State::from_vec)
    }

    fn unpack(&self, state: &[u64]) -> SlidingBoard {
        let mut board = self.start.clone();
        self.space.unpack(state, &mut board);
        board
    }

    fn is_solved(&mut self, state: &[u64]) -> bool {
        self.space.is_goal(state)
    }

    fn moves_where(
        &self,
        board: &SlidingBoard,
        wanted: &mut dyn FnMut(&[u64]) -> bool,
    ) -> Vec<Move> {
        let mut moves = board.legal_moves_in(self.metric);
        moves.retain(|step| {
            let mut next = board.clone();
            next.apply(step).is_ok() && self.space.pack(&next).is_some_and(|state| wanted(&state))
        });
        moves
    }
}
