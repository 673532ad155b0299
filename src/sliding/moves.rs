//! Move generation: each piece floods the anchors at which it fits.

use alloc::vec::Vec;

use super::SlidingBoard;
use super::bits::{Bits, Wide};
use super::kinds::{Kinds, Place};
use crate::{Budget, Metric, OutOfMemory};

/// One entry of a position going to another place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shift {
    pub(super) piece: u32,
    pub(super) to: Place,
    pub(super) hint: u64,
}

/// What one move tells about the next: most moves commute, and only one order need be tried.
///
/// A move that touches no `hot` cell could have come first, and was tried before this one was.
/// Whatever it would lead to now is therefore found from there, sooner.
struct Hint<B> {
    /// The cells that the last piece swept, and those of the pieces that were tried after it.
    hot: B,
    /// The anchor of the last piece if it need not move again, or else no cell.
    resting: usize,
}

impl<B: Bits> Hint<B> {
    /// The rest of the word is for `resting`. Cells may share bits, as more of them hot is safe.
    const HOT_BITS: u32 = 53;
    const NO_CELL: usize = (u64::MAX >> Self::HOT_BITS) as usize;

    #[inline(always)]
    fn from_word(word: u64) -> Self {
        let hot = word & !(u64::MAX << Self::HOT_BITS);
        let resting = (word >> Self::HOT_BITS) as usize;
        Self { hot: B::unfold(hot | hot << Self::HOT_BITS), resting }
    }

    #[inline(always)]
    fn word(self) -> u64 {
        let hot = self.hot.fold();
        let hot = (hot | hot >> Self::HOT_BITS) & !(u64::MAX << Self::HOT_BITS);
        hot | (self.resting as u64) << Self::HOT_BITS
    }
}

/// What is known of a kind.
#[derive(Debug)]
struct Shape<B> {
    count: usize,
    /// Its cells with the anchor at cell 0, and the numbers of all but that one.
    cells: B,
    offsets: Vec<u16>,
    /// The anchors from which it could step right, and down, on an empty board.
    right: B,
    down: B,
    /// Every cell that it could cover.
    territory: B,
    /// Whether two units in a row by this piece are never better than one.
    rests: bool,
    /// The place for each anchor.
    places: Vec<Place>,
}

#[derive(Debug)]
pub(super) struct Mover<B> {
    metric: Metric,
    width: usize,
    shapes: Vec<Shape<B>>,
    /// The anchor of each place.
    anchors: Vec<u16>,
}

impl<B: Bits> Mover<B> {
    fn new(
        board: &SlidingBoard,
        kinds: &Kinds,
        metric: Metric,
        budget: &mut Budget,
    ) -> Result<Self, OutOfMemory> {
        let mut shapes = budget.vec(kinds.all.len())?;
        let mut anchors = budget.vec(kinds.place_count())?;
        for kind in &kinds.all {
            let (piece, (vertical, horizontal)) = (&kind.piece, board.axes(&kind.piece));
            let mut offsets = budget.vec(piece.cells().len() - 1)?;
            let home = kinds.bit(piece.anchor());
            offsets.extend(piece.cells()[1..].iter().map(|&cell| (kinds.bit(cell) - home) as u16));
            let cells = offsets.iter().fold(B::only(0), |all, &cell| all | B::only(cell.into()));
            let mut places = budget.filled(kinds.area(), 0)?;
            let [mut right, mut down, mut territory] = [B::NONE; 3];
            for (&anchor, place) in kind.anchors.iter().zip(kind.places()) {
                let (bit, [_, _, beside, below]) = (kinds.bit(anchor), anchor.neighbours());
                places[bit] = place;
                anchors.push(bit as u16);
                territory = territory | cells << bit;
                if kind.place_at(beside).is_some() {
                    right = right | B::only(bit);
                }
                if kind.place_at(below).is_some() {
                    down = down | B::only(bit);
                }
            }
            let rests =
                metric == Metric::Moves || metric == Metric::Slides && vertical != horizontal;
            let count = kind.count;
            shapes.push(Shape { count, cells, offsets, right, down, territory, rests, places });
        }
        Ok(Self { metric, width: kinds.width, shapes, anchors })
    }

    /// The anchors that a piece at `home` reaches in one unit over `free` cells, and `home` itself.
    #[inline(always)]
    fn reach(&self, shape: &Shape<B>, home: B, free: B) -> B {
        let fits = shape.offsets.iter().fold(free, |fits, &cell| fits & free >> cell.into());
        let (right, down) = (shape.right, shape.down);
        let across = |from: B| (from & right) << 1 | from >> 1 & right;
        let along = |from: B| (from & down) << self.width | from >> self.width & down;
        let first = home | (across(home) | along(home)) & fits;
        if first == home {
            return home;
        }
        match self.metric {
            Metric::Steps => first,
            Metric::Slides => flood(home, fits, across) | flood(home, fits, along),
            Metric::Moves => flood(first, fits, |from| across(from) | along(from)),
        }
    }

    #[inline]
    fn list(&self, position: &[Place], hint: u64, shifts: &mut Vec<Shift>) {
        let anchor = |piece: usize| usize::from(self.anchors[position[piece] as usize]);
        let (mut occupied, mut first) = (B::NONE, 0);
        for shape in &self.shapes {
            for piece in first..first + shape.count {
                occupied = occupied | shape.cells << anchor(piece);
            }
            first += shape.count;
        }
        let Hint { hot, resting } = Hint::<B>::from_word(hint);
        let (mut later, mut first) = (B::NONE, 0);
        for shape in &self.shapes {
            let pieces = first..first + shape.count;
            first = pieces.end;
            if !(shape.territory & hot).any() {
                continue;
            }
            for piece in pieces.filter(|&piece| anchor(piece) != resting) {
                let (home, own) = (B::only(anchor(piece)), shape.cells << anchor(piece));
                let free = !occupied | own;
                let reach = self.reach(shape, home, free);
                if reach == home {
                    continue;
                }
                let known =
                    if (own & hot).any() { home } else { self.reach(shape, home, free & !hot) };
                if reach == known {
                    continue;
                }
                let swept =
                    shape.offsets.iter().fold(reach, |all, &cell| all | reach << cell.into());
                (reach & !known).each(|to| {
                    let resting = if shape.rests { to } else { Hint::<B>::NO_CELL };
                    let hint = Hint { hot: later | swept, resting }.word();
                    shifts.push(Shift { piece: piece as u32, to: shape.places[to], hint });
                });
                later = later | own;
            }
        }
    }
}

#[inline(always)]
fn flood<B: Bits>(mut reached: B, fits: B, step: impl Fn(B) -> B) -> B {
    loop {
        let further = reached | step(reached) & fits;
        if further == reached {
            return reached;
        }
        reached = further;
    }
}

/// A mover on the narrowest masks that hold the cells in play.
#[derive(Debug)]
pub(super) enum AnyMover {
    Small(Mover<u64>),
    Medium(Mover<u128>),
    Large(Mover<Wide>),
}

impl AnyMover {
    pub(super) fn new(
        board: &SlidingBoard,
        kinds: &Kinds,
        metric: Metric,
        budget: &mut Budget,
    ) -> Result<Self, OutOfMemory> {
        match kinds.area() {
            ..=64 => Mover::new(board, kinds, metric, budget).map(Self::Small),
            65..=128 => Mover::new(board, kinds, metric, budget).map(Self::Medium),
            _ => Mover::new(board, kinds, metric, budget).map(Self::Large),
        }
    }

    /// Replaces `shifts` with the moves of `position` that touch a cell of `hint`.
    #[inline]
    pub(super) fn list(&self, position: &[Place], hint: u64, shifts: &mut Vec<Shift>) {
        shifts.clear();
        match self {
            Self::Small(mover) => mover.list(position, hint, shifts),
            Self::Medium(mover) => mover.list(position, hint, shifts),
            Self::Large(mover) => mover.list(position, hint, shifts),
        }
    }
}
