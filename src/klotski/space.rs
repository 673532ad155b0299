//! The 4x5 board as a [`Space`], for any goal.

use smallvec::SmallVec;

use super::cells::{Cells, Lanes};
use super::position::Position;
use super::{KlotskiBoard, Shape, moves};
use crate::search::Space;
use crate::{Grid, GridBoard, LayoutError, Metric};

/// The position's word, then a byte for each tracked piece, which tells its anchor.
pub(crate) type State = SmallVec<u64, 4>;

/// The positions that one board's pieces can take.
#[derive(Clone, Debug)]
pub(crate) struct Positions {
    pub(super) start: KlotskiBoard,
    pub(crate) metric: Metric,
    /// The anchor that the 2x2 must reach, or no cell if it may end anywhere.
    pub(super) target: Cells,
    /// The other pieces that are not interchangeable, each with the anchor that it must reach.
    tracked: SmallVec<(char, Cells), 17>,
    /// Whether mirror images count as one.
    pub(crate) symmetric: bool,
}

impl Positions {
    /// Without a `goal` the 2x2 must reach the exit.
    pub(super) fn new(
        start: &KlotskiBoard,
        goal: Option<&Grid>,
        metric: Metric,
    ) -> Result<Self, LayoutError> {
        let (target, tracked) = (Cells::at(KlotskiBoard::EXIT), SmallVec::new());
        let mut space = Self { start: *start, metric, target, tracked, symmetric: true };
        if let Some(goal) = goal {
            space.target = Cells::NONE;
            for piece in start.grid().targets(goal)? {
                let cells = Cells::of(piece.cells());
                space.symmetric &= cells.mirrored() == cells;
                match Shape::of(cells) {
                    Some(Shape::Square) => space.target = cells.first(),
                    _ => space.tracked.push((piece.name(), cells.first())),
                }
            }
        }
        Ok(space)
    }

    /// A space with no goal of its own, in which the pieces in `tracked` keep their identity.
    pub(super) fn tracking(
        start: &KlotskiBoard,
        tracked: &[char],
        metric: Metric,
    ) -> Result<Self, LayoutError> {
        if let Some(&name) = tracked.iter().find(|&&name| start.find(name).is_none()) {
            return Err(LayoutError::GoalPiece { piece: name.into() });
        }
        let names = start.position().pieces().map(|piece| start.letter(piece));
        let tracked = names.filter(|name| tracked.contains(name)).map(|name| (name, Cells::NONE));
        let (target, tracked) = (Cells::NONE, tracked.collect());
        Ok(Self { start: *start, metric, target, tracked, symmetric: false })
    }

    pub(crate) fn without_symmetry(self) -> Self {
        Self { symmetric: false, ..self }
    }

    pub(crate) fn names_only_the_square(&self) -> bool {
        self.tracked.is_empty()
    }

    pub(super) fn start_state(&self) -> State {
        let mut state = self.pack(&self.start).expect("the start has the tracked pieces");
        self.make_canonical(&mut state);
        state
    }

    /// The state of `board` as it stands, unless it lacks a tracked piece.
    #[inline]
    pub(crate) fn pack(&self, board: &KlotskiBoard) -> Option<State> {
        let mut state = State::inline([board.position().word()]);
        state.resize(self.words(), 0);
        for (index, &(name, _)) in self.tracked.iter().enumerate() {
            set_anchor(&mut state, index, board.find(name)?);
        }
        Some(state)
    }

    /// A board for `state`. Pieces that are not tracked share out the letters of their like.
    pub(crate) fn unpack(&self, state: &[u64]) -> KlotskiBoard {
        let is_tracked = |name| self.tracked.iter().position(|tracked| tracked.0 == name);
        let position = Position::from_word(state[0]);
        let mut taken = (0..self.tracked.len()).fold(Cells::NONE, |all, i| all | anchor(state, i));
        let letters = self.start.position().pieces().map(|piece| {
            let name = self.start.letter(piece);
            let at = is_tracked(name).map(|index| anchor(state, index)).unwrap_or_else(|| {
                let mut like =
                    position.pieces().filter(|&other| Shape::of(other) == Shape::of(piece));
                like.find(|&other| !(other & taken).any()).unwrap_or_default().first()
            });
            taken = taken | at;
            (at, name)
        });
        KlotskiBoard::lettered(position, letters)
    }

    #[inline]
    fn make_canonical(&self, state: &mut [u64]) {
        if self.symmetric {
            let position = Position::from_word(state[0]);
            let mut mirror = [position.mirrored().word(), 0, 0, 0];
            for index in 0..self.tracked.len() {
                set_anchor(&mut mirror, index, position.piece_at(anchor(state, index)).mirrored());
            }
            if mirror[..state.len()] < *state {
                state.copy_from_slice(&mirror[..state.len()]);
            }
        }
    }

    /// Calls `visit` with the cells before and after each move, and the state that it leads to.
    #[inline]
    pub(crate) fn for_each_move_of(
        &self,
        board: &KlotskiBoard,
        visit: impl FnMut([Cells; 2], &[u64]),
    ) {
        if let Some(state) = self.pack(board) {
            self.for_each_move(&state, visit);
        }
    }

    #[inline]
    fn for_each_move(&self, state: &[u64], mut visit: impl FnMut([Cells; 2], &[u64])) {
        let mut next = [0; 4];
        let next = &mut next[..state.len()];
        moves::for_each_move(Position::from_word(state[0]), self.metric, |piece, moved, after| {
            next[0] = after.word();
            for index in 0..self.tracked.len() {
                let at = anchor(state, index);
                set_anchor(next, index, (at & piece).if_any(moved, at));
            }
            self.make_canonical(next);
            visit([piece, moved], next);
        });
    }
}

impl Space for Positions {
    fn words(&self) -> usize {
        1 + self.tracked.len().div_ceil(8)
    }

    fn successors(&mut self, state: &[u64], mut visit: impl FnMut(&[u64])) {
        self.for_each_move(state, |_, next| visit(next));
    }

    fn is_goal(&mut self, state: &[u64]) -> bool {
        let square = Position::from_word(state[0]).anchors().square;
        let arrived = |(index, &(_, target))| anchor(state, index) == target;
        (square & self.target == self.target) && self.tracked.iter().enumerate().all(arrived)
    }
}

fn anchor(state: &[u64], index: usize) -> Cells {
    Cells(1 << state[1 + index / 8].to_le_bytes()[index % 8])
}

fn set_anchor(state: &mut [u64], index: usize, piece: Cells) {
    let mut bytes = state[1 + index / 8].to_le_bytes();
    bytes[index % 8] = piece.0.trailing_zeros() as u8;
    state[1 + index / 8] = u64::from_le_bytes(bytes);
}
