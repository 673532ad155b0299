//! One solve: the tuned search where it serves, and the plain one otherwise.

use fearless_simd::Level;

use super::KlotskiBoard;
use super::space::Positions;
use super::tuned::{Buffers, Stage, Tuned};
use crate::search::{BreadthFirst, Budget, Chain, OutOfMemory, Space};
use crate::{Progress, Search, Solution, SolveError};

/// A solve of a [`KlotskiBoard`] that runs in slices.
///
/// ```
/// use huarongdao::{KlotskiSolver, Search};
///
/// let mut search = KlotskiSolver::new().search(&"BAAC/BAAC/DEEF/DGHF/I..J".parse()?)?;
/// while !search.advance(1_000).done {
///     // Draw a frame.
/// }
/// assert_eq!(search.finish()?.len(), 81);
/// # Ok::<(), huarongdao::SolveError>(())
/// ```
#[derive(Debug)]
pub struct KlotskiSearch {
    space: Positions,
    memory_limit: usize,
    engine: Engine,
    /// What the tuned search had done when it ran out of memory.
    earlier: Progress,
}

#[derive(Debug)]
enum Engine {
    Tuned(Tuned),
    Plain(BreadthFirst<Positions>),
}

impl Engine {
    fn plain(space: &Positions, memory_limit: usize) -> Self {
        Self::Plain(BreadthFirst::new(
            space.clone(),
            &space.start_state(),
            Budget::new(memory_limit),
        ))
    }
}

impl KlotskiSearch {
    pub(super) fn new(
        space: Positions,
        memory_limit: usize,
        instructions: Level,
        buffers: Buffers,
    ) -> Self {
        let engine = if space.names_only_the_square() {
            Engine::Tuned(Tuned::new(&space, instructions, buffers, Budget::new(memory_limit)))
        } else {
            Engine::plain(&space, memory_limit)
        };
        Self { space, memory_limit, engine, earlier: Progress::default() }
    }

    /// As [`Search::finish`], leaving the memory that it used in `buffers`.
    pub(super) fn finish_into(
        mut self,
        buffers: &mut Buffers,
    ) -> Result<Solution<KlotskiBoard>, SolveError> {
        while !self.advance(usize::MAX).done {}
        match self.engine {
            Engine::Tuned(tuned) => {
                let moves = tuned.finish(buffers).ok_or(SolveError::Unsolvable)?;
                Ok(Solution::new(self.space.start, moves, self.space.metric))
            }
            Engine::Plain(plain) => match plain.finish() {
                Ok((space, chain)) => solution_along(&space, chain),
                Err(SolveError::MemoryLimit { at_least }) => {
                    Err(SolveError::MemoryLimit { at_least: at_least.max(self.earlier.at_least) })
                }
                Err(error) => Err(error),
            },
        }
    }
}

impl Search for KlotskiSearch {
    type Board = KlotskiBoard;

    fn advance(&mut self, positions: usize) -> Progress {
        match &mut self.engine {
            Engine::Tuned(tuned) => {
                let stage = tuned.advance(positions);
                let done = matches!(stage, Ok(Stage::Solved | Stage::Exhausted));
                let progress = Progress { done, ..tuned.progress() };
                if stage.is_err() {
                    // Its memory must be free before the plain search takes any.
                    tuned.release();
                    self.earlier = progress;
                    self.engine = Engine::plain(&self.space, self.memory_limit);
                }
                progress
            }
            Engine::Plain(plain) => {
                let Progress { positions, at_least, done } = plain.advance(positions);
                let positions = positions + self.earlier.positions;
                Progress { positions, at_least: at_least.max(self.earlier.at_least), done }
            }
        }
    }

    fn finish(self) -> Result<Solution<KlotskiBoard>, SolveError> {
        self.finish_into(&mut Buffers::new())
    }
}

/// The moves from the real board that pass through the states of `chain`, or their mirror images.
pub(super) fn solution_along(
    space: &Positions,
    Chain { states, mut budget }: Chain,
) -> Result<Solution<KlotskiBoard>, SolveError> {
    let onward = states.chunks_exact(space.words()).skip(1);
    let (at_least, mut board) = (onward.len(), space.start);
    let shifts = onward.map(|wanted| {
        let mut found = None;
        space.for_each_move_of(&board, |shift, next| {
            found = found.or((next == wanted).then_some(shift))
        });
        let [piece, moved] = found.expect("each state of a chain is one move from the last");
        board.shift(piece, moved);
        [piece, moved]
    });
    match space.start.play(shifts, &mut budget) {
        Ok(moves) => Ok(Solution::new(space.start, moves, space.metric)),
        Err(OutOfMemory) => Err(SolveError::MemoryLimit { at_least }),
    }
}
