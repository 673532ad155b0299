//! Sorts a puzzle's pieces into kinds, and numbers the places where each kind can stand.

use alloc::vec::Vec;
use core::ops::Range;

use super::SlidingBoard;
use crate::search::{Budget, OutOfMemory};
use crate::{Cell, Piece};

/// A kind of piece at one anchor. A position is the ascending list of its pieces' places.
pub(super) type Place = u32;

/// Pieces that are interchangeable: alike, unnamed by the goal, and confined to the same cells.
#[derive(Debug)]
pub(super) struct Kind {
    /// One of them, for its shape.
    pub(super) piece: Piece,
    pub(super) count: usize,
    /// Whether this is one piece that is told from its like.
    pub(super) keeps_name: bool,
    pub(super) target: Option<Cell>,
    /// Where such a piece could go if it were alone on the board, in reading order.
    pub(super) anchors: Vec<Cell>,
    /// The place of the first of `anchors`.
    pub(super) first: Place,
}

impl Kind {
    pub(super) fn places(&self) -> Range<Place> {
        self.first..self.first + self.anchors.len() as Place
    }

    pub(super) fn place_at(&self, anchor: Cell) -> Option<Place> {
        self.anchors.binary_search(&anchor).ok().map(|nth| self.first + nth as Place)
    }

    pub(super) fn anchor_of(&self, place: Place) -> Cell {
        self.anchors[(place - self.first) as usize]
    }

    /// The bits that it takes to tell one piece's place.
    pub(super) fn field_width(&self) -> u32 {
        (self.anchors.len() - 1).bit_width()
    }

    /// Whether a bit for each place is shorter than a field for each piece.
    pub(super) fn is_dense(&self) -> bool {
        self.anchors.len() <= self.count * self.field_width() as usize
    }

    /// The place of `piece`, if it is of this kind.
    fn place_of(&self, piece: &Piece, keeps_name: bool) -> Option<Place> {
        let alike = self.keeps_name == keeps_name
            && (!keeps_name || self.piece.name() == piece.name())
            && self.piece.offsets().eq(piece.offsets());
        alike.then(|| self.place_at(piece.anchor()))?
    }
}

/// All the kinds of one puzzle, the dense ones first.
#[derive(Debug)]
pub(super) struct Kinds {
    pub(super) all: Vec<Kind>,
    /// For each entry of a position, a name for its piece and the index of its kind.
    pub(super) pieces: Vec<(char, usize)>,
    /// The smallest rectangle outside which nothing can move: its corner, width and height.
    pub(super) corner: Cell,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Kinds {
    /// The pieces in `tracked` keep their names, as those of the goal do.
    pub(super) fn new(
        board: &SlidingBoard,
        tracked: &[char],
        budget: &mut Budget,
    ) -> Result<Self, OutOfMemory> {
        let (on_board, targets) = (board.pieces(), board.goal().pieces());
        let mut all: Vec<Kind> = budget.vec(on_board.len())?;
        let mut pieces = budget.vec(on_board.len())?;
        for piece in &on_board {
            let target = targets.iter().find(|target| target.name() == piece.name());
            let keeps_name = target.is_some() || tracked.contains(&piece.name());
            if let Some(kind) = all.iter_mut().find(|k| k.place_of(piece, keeps_name).is_some()) {
                kind.count += 1;
                continue;
            }
            let range = board.range(piece, target.is_some());
            let mut anchors = budget.vec(range.len())?;
            anchors.extend(range);
            anchors.sort_unstable();
            budget.take(size_of_val(piece.cells()))?;
            let (piece, target) = (piece.clone(), target.map(Piece::anchor));
            all.push(Kind { piece, count: 1, keeps_name, target, anchors, first: 0 });
        }
        all.sort_unstable_by_key(|kind| (!kind.is_dense(), kind.piece.anchor()));

        let (mut first, mut least, mut most) = (0, [u8::MAX; 2], [0; 2]);
        for kind in &mut all {
            (kind.first, first) = (first, first + kind.anchors.len() as Place);
            for Cell { row, column } in kind.anchors.iter().flat_map(|&a| kind.piece.cells_from(a))
            {
                least = [least[0].min(row), least[1].min(column)];
                most = [most[0].max(row), most[1].max(column)];
            }
        }
        let [height, width] = [0, 1].map(|axis| usize::from(most[axis] - least[axis]) + 1);
        let corner = Cell::new(least[0], least[1]);
        let mut kinds = Self { all, pieces: Vec::new(), corner, width, height };
        pieces
            .extend(on_board.iter().filter_map(|piece| Some((piece.name(), kinds.find(piece)?.0))));
        pieces.sort_unstable_by_key(|&(name, kind)| (kind, name));
        kinds.pieces = pieces;
        Ok(kinds)
    }

    /// The index of the kind of `piece`, and its place.
    fn find(&self, piece: &Piece) -> Option<(usize, Place)> {
        let keeps_name = self.all.iter().any(|k| k.keeps_name && k.piece.name() == piece.name());
        let mut all = self.all.iter().enumerate();
        all.find_map(|(index, kind)| Some((index, kind.place_of(piece, keeps_name)?)))
    }

    /// The position that `pieces` make, if they are those of this puzzle.
    pub(super) fn position(&self, pieces: &[Piece]) -> Option<Vec<Place>> {
        let found = pieces.iter().map(|piece| Some(self.find(piece)?.1));
        let mut places = found.collect::<Option<Vec<Place>>>()?;
        places.sort_unstable();
        let in_kind = |(place, kind): (_, &Kind)| kind.places().contains(place);
        let complete = places.len() == self.pieces.len();
        (complete && places.iter().zip(self.of_pieces()).all(in_kind)).then_some(places)
    }

    /// The name and cells of each piece of `position`. Like pieces share out their names in order.
    pub(super) fn placed(
        &self,
        position: &[Place],
    ) -> impl Iterator<Item = (char, impl Iterator<Item = Cell>)> {
        self.pieces.iter().zip(position).map(|(&(name, kind), &place)| {
            let kind = &self.all[kind];
            (name, kind.piece.cells_from(kind.anchor_of(place)))
        })
    }

    /// The kind of each entry of a position.
    pub(super) fn of_pieces(&self) -> impl ExactSizeIterator<Item = &Kind> {
        self.pieces.iter().map(|&(_, kind)| &self.all[kind])
    }

    pub(super) fn place_count(&self) -> usize {
        self.all.iter().map(|kind| kind.anchors.len()).sum()
    }

    pub(super) fn area(&self) -> usize {
        self.width * self.height
    }

    /// The number of a cell of the rectangle, in reading order.
    pub(super) fn bit(&self, cell: Cell) -> usize {
        usize::from(cell.row - self.corner.row) * self.width
            + usize::from(cell.column - self.corner.column)
    }
}
