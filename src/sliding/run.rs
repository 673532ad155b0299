//! One solve on the general search, from the board to its moves.

use alloc::vec::Vec;

use super::dive::Dive;
use super::space::SCRATCH_PER_CELL;
use super::{SlidingBoard, SlidingSpace};
use crate::search::{BreadthFirst, Budget, Chain, OutOfMemory, Space};
use crate::{Metric, Progress, Solution, SolveError};

/// The goal of a search, and how wide its states are.
pub(super) trait Goal {
    /// The words in a state, if that is known while compiling.
    const WORDS: Option<usize> = None;

    fn is_met(&mut self, space: &mut SlidingSpace, state: &[u64]) -> bool;
}

/// The board's own goal, for states of `WORDS` words or, if that is 0, of any length.
#[derive(Debug)]
pub(super) struct Arrival<const WORDS: usize>;

impl<const WORDS: usize> Goal for Arrival<WORDS> {
    const WORDS: Option<usize> = if WORDS == 0 { None } else { Some(WORDS) };

    #[inline(always)]
    fn is_met(&mut self, space: &mut SlidingSpace, state: &[u64]) -> bool {
        space.is_goal(state)
    }
}

/// The caller's test, with a board to show it each position on.
pub(super) struct Predicate<F>(pub(super) F, pub(super) SlidingBoard);

impl<F: FnMut(&SlidingBoard) -> bool> Goal for Predicate<F> {
    fn is_met(&mut self, space: &mut SlidingSpace, state: &[u64]) -> bool {
        space.unpack_in_place(state, &mut self.1);
        self.0(&self.1)
    }
}

#[derive(Debug)]
struct Toward<G>(SlidingSpace, G);

impl<G: Goal> Space for Toward<G> {
    const HINTS: bool = true;

    #[inline(always)]
    fn words(&self) -> usize {
        G::WORDS.unwrap_or(self.0.words())
    }

    fn batch_len(&self) -> usize {
        self.0.most_at_once()
    }

    fn successors(&mut self, state: &[u64], visit: impl FnMut(&[u64])) {
        self.0.successors(state, visit);
    }

    #[inline(always)]
    fn expand(&mut self, states: &[u64], hints: &[u64], mut visit: impl FnMut(&[u64], u64)) {
        self.0.each_child(
            states,
            hints,
            self.words(),
            #[inline(always)]
            |shift, child| visit(child, shift.hint),
        );
    }

    #[inline(always)]
    fn is_goal(&mut self, state: &[u64]) -> bool {
        self.1.is_met(&mut self.0, state)
    }
}

/// A puzzle that is ready to be searched.
#[derive(Debug)]
pub(super) struct Setup {
    pub(super) space: SlidingSpace,
    budget: Budget,
    dive: Dive,
    board: SlidingBoard,
    metric: Metric,
}

impl Setup {
    pub(super) fn new(
        board: &SlidingBoard,
        metric: Metric,
        tracked: Option<&[char]>,
        mut budget: Budget,
    ) -> Result<Self, OutOfMemory> {
        let mut space = SlidingSpace::new(board, metric, tracked.unwrap_or(&[]), &mut budget)?;
        let mut dive = Dive::never();
        if tracked.is_none() {
            dive = Dive::new(&mut budget);
            space.use_symmetries(&mut budget)?;
        }
        Ok(Self { space, budget, dive, board: board.clone(), metric })
    }

    pub(super) fn toward<G: Goal>(self, goal: G) -> Run<G> {
        let Self { mut space, mut budget, dive, board, metric } = self;
        let start = space.pack(&board).expect("a board belongs to its own space");
        let canonical = space.canonical(&start);
        budget.give_back(SCRATCH_PER_CELL * board.area());
        let search = BreadthFirst::new(Toward(space, goal), &canonical, budget);
        Run { search, dive, progress: Progress::default(), start, board, metric }
    }
}

#[derive(Debug)]
pub(super) struct Run<G> {
    search: BreadthFirst<Toward<G>>,
    dive: Dive,
    /// That of `search` alone.
    progress: Progress,
    /// The state of the board itself, and not of an image.
    start: Vec<u64>,
    board: SlidingBoard,
    metric: Metric,
}

impl<G: Goal> Run<G> {
    pub(super) fn advance(&mut self, positions: usize) -> Progress {
        let until = self.progress().positions.saturating_add(positions.max(1) as u64);
        while let Progress { positions, done: false, .. } = self.progress()
            && positions < until
        {
            if self.dive.has_turn() {
                self.dive.step(&mut self.search.space().0);
                continue;
            }
            // Turns come at fixed points, so that the result does not depend on the slices.
            let next_turn = match self.dive.is_dropped() {
                true => u64::MAX,
                false => (self.progress.positions + 1).next_power_of_two(),
            };
            let slice = (until - positions).min(next_turn - self.progress.positions);
            self.progress = self.search.advance(slice.try_into().unwrap_or(usize::MAX));
            if self.progress.positions == next_turn && self.search.is_looking() {
                let (stored, space) = (self.search.stored(), &mut self.search.space().0);
                self.dive.offer_turn(space, &self.start, stored, self.progress.at_least);
            }
        }
        self.progress()
    }

    fn progress(&self) -> Progress {
        Progress {
            positions: self.progress.positions + self.dive.tried,
            at_least: self.progress.at_least.max(self.dive.at_least),
            done: self.progress.done || self.dive.is_solved(),
        }
    }

    pub(super) fn finish(mut self) -> Result<Solution<SlidingBoard>, SolveError> {
        while !self.advance(usize::MAX).done {}
        let at_least = self.progress().at_least;
        let (Toward(space, _), chain) = match self.dive.into_way() {
            Some(states) => {
                let (space, budget) = self.search.abandon();
                (space, Chain { states, budget })
            }
            None => self.search.finish().map_err(|error| match error {
                SolveError::MemoryLimit { .. } => SolveError::MemoryLimit { at_least },
                other => other,
            })?,
        };
        follow(space, chain, self.start, self.board, self.metric)
            .map_err(|OutOfMemory| SolveError::MemoryLimit { at_least })
    }
}

/// Plays the moves that lead from `state`, which is that of `start`, through images of the chain.
fn follow(
    mut space: SlidingSpace,
    Chain { states, mut budget }: Chain,
    mut state: Vec<u64>,
    start: SlidingBoard,
    metric: Metric,
) -> Result<Solution<SlidingBoard>, OutOfMemory> {
    budget.take(SCRATCH_PER_CELL * start.area())?;
    let way = states.chunks_exact(state.len()).skip(1);
    let (mut board, mut moves) = (start.clone(), budget.vec(way.len())?);
    for next in way {
        let step = space.step(&mut state, next).and_then(|(from, to)| board.play(metric, from, to));
        let step = step.expect("the states of a chain are one move apart");
        // A long path leaves its move for a block of its own, which is at most twice as long.
        budget.take(2 * size_of_val(step.path()))?;
        moves.push(step);
    }
    Ok(Solution::new(start, moves, metric))
}
