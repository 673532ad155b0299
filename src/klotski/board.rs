use alloc::string::ToString;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use super::cells::{Cells, Lanes};
use super::position::Position;
use super::{Shape, moves};
use crate::puzzle::Path;
use crate::search::{Budget, OutOfMemory};
use crate::{Board, Cell, Grid, GridBoard, LayoutError, Metric, Move, MoveError, Piece, Tile};

/// A Huarong Dao position: 4 wide and 5 tall, with one 2x2 and any smaller pieces.
///
/// Each piece has an ASCII letter, which it keeps while it moves. Like pieces are interchangeable,
/// so two boards are equal when the same shapes stand in the same places, whatever their letters.
///
/// ```
/// use huarongdao::{Board, Cell, KlotskiBoard};
///
/// let mut board: KlotskiBoard = "BAAC/BAAC/DEEF/DGHF/I..J".parse()?;
/// let round_the_corner = board.move_to('G', Cell::new(4, 2)).unwrap();
/// board.apply(&round_the_corner)?;
/// assert_eq!(board.to_string(), "BAAC\nBAAC\nDEEF\nD.HF\nI.GJ");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct KlotskiBoard {
    position: Position,
    /// By row and column. Only the letters at anchors mean anything.
    letters: [[u8; 4]; 5],
}

impl KlotskiBoard {
    /// Where the top-left corner of the 2x2 stands when it is at the bottom centre.
    pub const EXIT: Cell = Cell::new(3, 1);

    /// Letters a valid position: `A` for the 2x2, then the others in reading order.
    pub(crate) fn from_position(position: Position) -> Self {
        let anchors = position.anchors();
        let others = anchors.soldiers | anchors.vertical | anchors.horizontal;
        let in_reading_order = reading_order().map(Cells::at).filter(|&at| (at & others).any());
        Self::lettered(position, in_reading_order.zip('B'..).chain([(anchors.square, 'A')]))
    }

    /// A valid position, with an ASCII letter for each anchor.
    pub(super) fn lettered(
        position: Position,
        letters: impl Iterator<Item = (Cells, char)>,
    ) -> Self {
        let mut board = Self { position, letters: [[0; 4]; 5] };
        letters.for_each(|(anchor, letter)| *board.letter_mut(anchor) = letter as u8);
        board
    }

    pub(crate) fn position(&self) -> Position {
        self.position
    }

    /// The pieces, in the reading order of their top-left corners.
    pub fn pieces(&self) -> Vec<Piece> {
        self.grid().pieces()
    }

    /// The letter and shape of the piece that covers `cell`.
    pub fn piece_at(&self, cell: Cell) -> Option<(char, Shape)> {
        let piece = self.position.pieces().find(|&piece| (piece & Cells::at(cell)).any())?;
        Some((self.letter(piece), Shape::of(piece)?))
    }

    /// One move for each place that each piece reaches in one unit of `metric`.
    pub fn legal_moves_in(&self, metric: Metric) -> Vec<Move> {
        let mut found = Vec::new();
        moves::for_each_move(self.position, metric, |piece, moved, _| {
            found.push(self.describe(piece, moved));
        });
        found
    }

    /// The move that takes the top-left corner of `piece` to `to` by a shortest way, if any does.
    pub fn move_to(&self, piece: char, to: Cell) -> Option<Move> {
        self.legal_moves().into_iter().find(|step| step.piece() == piece && step.to() == to)
    }

    /// The board flipped left to right. Pieces keep their letters.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        let letters = self.position.pieces().map(|piece| (piece.mirrored(), self.letter(piece)));
        Self::lettered(self.position.mirrored(), letters)
    }

    /// The cells of the piece with this letter.
    pub(super) fn find(&self, letter: char) -> Option<Cells> {
        self.position.pieces().find(|&piece| self.letter(piece) == letter)
    }

    /// The moves that take pieces from one set of cells to another, each legal in its turn.
    pub(super) fn play(
        mut self,
        shifts: impl ExactSizeIterator<Item = [Cells; 2]>,
        budget: &mut Budget,
    ) -> Result<Vec<Move>, OutOfMemory> {
        // The heap that a path takes if it is too long to be inline.
        const LONG_PATH: usize = 32 * size_of::<Cell>();
        let mut moves = budget.vec(shifts.len())?;
        for [piece, moved] in shifts {
            budget.take(LONG_PATH)?;
            if moves.push_mut(self.describe(piece, moved)).path().len() <= Path::inline_size() {
                budget.give_back(LONG_PATH);
            }
            self.shift(piece, moved);
        }
        Ok(moves)
    }

    /// The legal move that takes a piece from the cells `piece` to the cells `moved`.
    #[inline]
    pub(crate) fn describe(&self, piece: Cells, moved: Cells) -> Move {
        Move::along(self.letter(piece), moves::path(piece, self.position.empty(), moved.first()))
    }

    /// Plays a move that is known to be legal.
    #[inline]
    pub(crate) fn shift(&mut self, piece: Cells, moved: Cells) {
        *self.letter_mut(moved) = self.letter(piece) as u8;
        self.position = self.position.without(piece).with(moved);
    }

    pub(super) fn letter(&self, piece: Cells) -> char {
        let Cell { row, column } = piece.cell();
        self.letters[usize::from(row)][usize::from(column)].into()
    }

    pub(crate) fn letter_mut(&mut self, piece: Cells) -> &mut u8 {
        let Cell { row, column } = piece.cell();
        &mut self.letters[usize::from(row)][usize::from(column)]
    }
}

/// The twenty cells, row by row.
pub(crate) fn reading_order() -> impl Iterator<Item = Cell> + Clone {
    (0..20).map(|index| Cell::new(index / 4, index % 4))
}

impl Board for KlotskiBoard {
    type Move = Move;

    fn legal_moves(&self) -> Vec<Move> {
        self.legal_moves_in(Metric::Moves)
    }

    fn apply(&mut self, step: &Move) -> Result<(), MoveError> {
        let (name, from) = (step.piece(), step.from());
        let piece = self
            .find(name)
            .filter(|piece| piece.cell() == from)
            .ok_or(MoveError::NotThere { piece: name, at: from })?;
        let fits = moves::fits(piece, self.position.empty() | piece);
        if let Some(&at) = step.path().iter().find(|&&cell| !(Cells::at(cell) & fits).any()) {
            return Err(MoveError::Blocked { piece: name, at });
        }
        self.shift(piece, moves::placed(piece, Cells::at(step.to())));
        Ok(())
    }

    fn undo(&mut self, step: &Move) -> Result<(), MoveError> {
        self.apply(&step.reversed())
    }

    fn is_solved(&self) -> bool {
        self.position.anchors().square == Cells::at(Self::EXIT)
    }
}

impl GridBoard for KlotskiBoard {
    fn grid(&self) -> Grid {
        let mut tiles = [[Tile::Empty; 4]; 5];
        for piece in self.position.pieces() {
            for Cell { row, column } in piece.each().map(Cells::cell) {
                tiles[usize::from(row)][usize::from(column)] = Tile::Piece(self.letter(piece));
            }
        }
        Grid::new(4, tiles.as_flattened().to_vec()).expect("4 by 5 is a valid size")
    }
}

/// The pieces keep their names if all are ASCII letters, and are lettered afresh otherwise.
impl TryFrom<&Grid> for KlotskiBoard {
    type Error = LayoutError;

    fn try_from(grid: &Grid) -> Result<Self, LayoutError> {
        let (columns, rows) = (grid.width(), grid.height());
        ((columns, rows) == (4, 5)).ok_or(LayoutError::Size { columns, rows })?;
        if let Some((at, _)) = grid.tiles().find(|&(_, tile)| tile == Tile::Wall) {
            return Err(LayoutError::Wall { at });
        }
        let pieces = grid.whole_pieces()?;
        let mut position = Position::<Cells>::default();
        for piece in &pieces {
            let at = piece.anchor();
            let cells = Cells::of(piece.cells());
            match Shape::of(cells) {
                None => return Err(LayoutError::Shape { piece: piece.name().to_string(), at }),
                Some(Shape::Square) if position.square_top().any() => {
                    return Err(LayoutError::SecondSquare { at });
                }
                Some(_) => position = position.with(cells),
            }
        }
        position.square_top().any().ok_or(LayoutError::NoSquare)?;
        Ok(if pieces.iter().all(|piece| piece.name().is_ascii_alphabetic()) {
            let letters = pieces.iter().map(|piece| (Cells::at(piece.anchor()), piece.name()));
            Self::lettered(position, letters)
        } else {
            Self::from_position(position)
        })
    }
}

impl PartialEq for KlotskiBoard {
    fn eq(&self, other: &Self) -> bool {
        self.position == other.position
    }
}

impl Eq for KlotskiBoard {}

impl Hash for KlotskiBoard {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.position.word().hash(state);
    }
}
