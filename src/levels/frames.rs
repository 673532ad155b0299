//! A layout is a frame and a pattern.
//!
//! The frame is the position with its soldiers lifted off. The cells that it leaves free, column by
//! column, are its slots. The pattern has one bit for each slot, set where a soldier stands.

use alloc::vec;
use alloc::vec::Vec;

use hashbrown::HashTable;

use super::PieceSet;
use crate::Shape;
use crate::klotski::cells::Cells;
use crate::klotski::moves::{fits, placed};
use crate::klotski::position::Position;

/// Every frame of a piece set, numbered.
#[derive(Clone, Debug)]
pub(super) struct Frames {
    /// Ordered by the anchors of the 2x2, then the vertical pieces, then the horizontal ones.
    pub(super) all: Vec<Position>,
    /// The number of the mirror image of each.
    pub(super) mirrors: Vec<usize>,
    /// The number of slots in each.
    pub(super) slots: u8,
    numbers: HashTable<u16>,
}

impl Frames {
    pub(super) fn new(set: PieceSet) -> Self {
        let mut all = vec![Position::default()];
        for (shape, count) in [
            (Shape::Square, 1),
            (Shape::Vertical, set.vertical()),
            (Shape::Horizontal, set.horizontal()),
        ] {
            all = with_pieces(all, shape.cells(), count);
        }
        let mut numbers = HashTable::with_capacity(all.len());
        for (number, &frame) in (0..).zip(&all) {
            numbers.insert_unique(hash(frame), number, |&other| hash(all[usize::from(other)]));
        }
        let mut frames = Self { all, mirrors: Vec::new(), slots: set.free_cells(), numbers };
        frames.mirrors =
            frames.all.iter().filter_map(|one| frames.number(one.mirrored())).collect();
        frames
    }

    #[inline]
    pub(super) fn number(&self, frame: Position) -> Option<usize> {
        let found = self.numbers.find(hash(frame), |&other| self.all[usize::from(other)] == frame);
        found.map(|&number| number.into())
    }

    /// What mirroring frame `number` does to a pattern: its columns come in reverse order.
    #[inline]
    pub(super) fn reflection(&self, number: usize) -> impl Fn(u16) -> u16 + use<> {
        let columns = self.all[number].empty().0.to_le_bytes().map(u8::count_ones);
        move |mut pattern| {
            columns.into_iter().fold(0, |mirrored, slots| {
                let column = pattern & ((1 << slots) - 1);
                pattern >>= slots;
                mirrored << slots | column
            })
        }
    }

    /// The layout with this frame number and pattern.
    pub(super) fn layout(&self, number: usize, pattern: u16) -> Position {
        let frame = self.all[number];
        let mut soldiers = Cells::NONE;
        for (slot, cell) in frame.empty().each().enumerate() {
            soldiers = soldiers | Cells(cell.0 * u32::from(pattern >> slot & 1));
        }
        Position { upright: frame.upright | soldiers, flat: frame.flat | soldiers }
    }
}

/// Which of the `free` cells the first of `cells` is.
#[inline]
pub(super) fn slot(free: Cells, cells: Cells) -> usize {
    (free & (cells.0.isolate_lowest_one() - 1)).count()
}

/// Every way to add `count` pieces like `piece` to each of `frames`.
fn with_pieces(frames: Vec<Position>, piece: Cells, count: u8) -> Vec<Position> {
    // Each piece goes after the one before, so that no arrangement is made twice.
    let mut partial: Vec<_> = frames.into_iter().map(|frame| (frame, Cells::NONE)).collect();
    for _ in 0..count {
        let longer = partial.into_iter().flat_map(|(frame, last)| {
            let anchors = fits(piece, frame.empty()).each().filter(move |&anchor| anchor > last);
            anchors.map(move |anchor| (frame.with(placed(piece, anchor)), anchor))
        });
        partial = longer.collect();
    }
    partial.into_iter().map(|(frame, _)| frame).collect()
}

#[inline]
fn hash(frame: Position) -> u64 {
    let product = u128::from(frame.word()) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}
