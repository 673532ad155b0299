use alloc::vec;
use alloc::vec::Vec;

use super::rules::gaps;
use super::solver::hold;
use super::{ExchangeBoard, ExchangeMove, Side};
use crate::search::Budget;
use crate::{DEFAULT_MEMORY_LIMIT, Solution, SolveError, Solver};

/// Plays the exchange puzzle by a rule of thumb, with no search.
///
/// It takes the leftmost jump if there is one. Otherwise it takes the leftmost step, passing over
/// a step when the cell behind its piece and the cell two ahead hold the same thing, unless every
/// step is like that. This solves any number of A against any number of B around one gap. On other
/// rows it may end in [`SolveError::Stuck`]; [`ExchangeSolver`](crate::ExchangeSolver) never does.
///
/// It plays only standard moves, whatever else the board allows.
///
/// ```
/// use huarongdao::{ExchangeBoard, GreedySolver, Solver};
///
/// let solution = GreedySolver::new().solve(&"AAA.BBB".parse::<ExchangeBoard>()?)?;
/// assert_eq!(solution.len(), 15);
/// # Ok::<(), huarongdao::SolveError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GreedySolver;

impl GreedySolver {
    /// The solver. It has no options.
    pub fn new() -> Self {
        Self
    }
}

impl Solver for GreedySolver {
    type Board = ExchangeBoard;

    fn solve(&self, board: &ExchangeBoard) -> Result<Solution<ExchangeBoard>, SolveError> {
        let mut player = Player::new(board);
        let mut budget = Budget::new(DEFAULT_MEMORY_LIMIT);
        let solution = hold(board.clone(), board.standard_length(), &mut player, &mut budget)?;
        board.is_goal(&player.cells).ok_or(SolveError::Stuck { after: solution.len() })?;
        Ok(solution)
    }
}

/// A move into a gap. The rule plays the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Choice {
    kind: Kind,
    from: u32,
    /// The gaps to the left of this one.
    gap: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Jump,
    Step,
    DoubtfulStep,
    NoMove,
}

/// The rule at play. A move costs time in the logarithm of the number of gaps.
struct Player {
    cells: Vec<Option<Side>>,
    may_jump: bool,
    gaps: Vec<usize>,
    /// A tournament: the second half has each gap's choice, and `i` the lesser of `2i` and `2i + 1`.
    choices: Vec<Choice>,
}

impl Player {
    fn new(board: &ExchangeBoard) -> Self {
        let gaps: Vec<_> = gaps(board.cells()).collect();
        let choices = vec![Choice { kind: Kind::NoMove, from: 0, gap: 0 }; 2 * gaps.len()];
        let may_jump = board.rules().longest_jump > 0;
        let mut player = Self { cells: board.cells().to_vec(), may_jump, gaps, choices };
        (0..player.gaps.len()).for_each(|gap| player.reconsider(gap));
        player
    }

    fn reconsider(&mut self, gap: usize) {
        const A: Option<Option<Side>> = Some(Some(Side::A));
        const B: Option<Option<Side>> = Some(Some(Side::B));
        let at = self.gaps[gap];
        let around = [-2, -1, 1, 2].map(|by| self.cells.get(at.wrapping_add_signed(by)).copied());
        let (kind, from) = match around {
            [A, B, _, _] if self.may_jump => (Kind::Jump, at - 2),
            [_, _, A, B] if self.may_jump => (Kind::Jump, at + 2),
            [behind, A, ahead, _] if behind != ahead => (Kind::Step, at - 1),
            [_, ahead, B, behind] if behind != ahead => (Kind::Step, at + 1),
            [_, A, _, _] => (Kind::DoubtfulStep, at - 1),
            [_, _, B, _] => (Kind::DoubtfulStep, at + 1),
            _ => (Kind::NoMove, at),
        };
        let mut node = self.gaps.len() + gap;
        self.choices[node] = Choice { kind, from: from as u32, gap: gap as u32 };
        while node > 1 {
            self.choices[node / 2] = self.choices[node].min(self.choices[node ^ 1]);
            node /= 2;
        }
    }
}

impl Iterator for Player {
    type Item = ExchangeMove;

    fn next(&mut self) -> Option<ExchangeMove> {
        let choice = self.choices.get(1).filter(|choice| choice.kind != Kind::NoMove)?;
        let (from, gap) = (choice.from as usize, choice.gap as usize);
        let step = ExchangeMove::new(self.cells[from]?, from, self.gaps[gap]);
        self.cells.swap(from, step.to());
        self.gaps[gap] = from;
        // A gap looks two cells each way, so no farther gap sees the change.
        for near in gap.saturating_sub(2)..self.gaps.len().min(gap + 3) {
            self.reconsider(near);
        }
        Some(step)
    }
}
