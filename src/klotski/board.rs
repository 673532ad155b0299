use alloc::string::ToString;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use super::cells::{Cells, Lanes};
use super::moves;
use super::position::Position;
use crate::{Board, Cell, Grid, GridBoard, LayoutError, Metric, Move, MoveError, Piece, Tile};

/// The shape of a piece on a [`KlotskiBoard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// One cell.
    Soldier,
    /// One cell wide and two tall.
    Vertical,
    /// Two cells wide and one tall.
    Horizontal,
    /// The 2x2, Cao Cao.
    Square,
}

impl Shape {
    /// In the order of their shape digits, 1 to 4.
    pub(crate) const ALL: [Self; 4] =
        [Self::Soldier, Self::Vertical, Self::Horizontal, Self::Square];

    /// Its cells in the top-left corner of the board.
    pub(crate) const fn cells(self) -> Cells {
        Cells(match self {
            Self::Soldier => 0x0001,
            Self::Vertical => 0x0003,
            Self::Horizontal => 0x0101,
            Self::Square => 0x0303,
        })
    }

    /// The shape of a set of cells, if it has one.
    pub(crate) fn of(piece: Cells) -> Option<Self> {
        let in_corner = Cells(piece.0.unbounded_shr(piece.0.trailing_zeros()));
        Self::ALL.into_iter().find(|shape| shape.cells() == in_corner)
    }
}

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
        let mut board = Self { position, letters: [[b'A'; 4]; 5] };
        let anchors = position.anchors();
        let others = anchors.soldiers | anchors.vertical | anchors.horizontal;
        let in_reading_order = reading_order().map(Cells::at).filter(|&at| (at & others).any());
        for (anchor, letter) in in_reading_order.zip(b'B'..) {
            *board.letter_mut(anchor) = letter;
        }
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
        let mut mirrored = Self { position: self.position.mirrored(), ..*self };
        for piece in self.position.pieces() {
            *mirrored.letter_mut(piece.mirrored()) = self.letter(piece) as u8;
        }
        mirrored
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

    fn letter(&self, piece: Cells) -> char {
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
        let piece = (self.position.pieces())
            .find(|&piece| piece.cell() == from && self.letter(piece) == name)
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
            let cells = piece.cells().iter().fold(Cells::NONE, |all, &cell| all | Cells::at(cell));
            match Shape::of(cells) {
                None => return Err(LayoutError::Shape { piece: piece.name().to_string(), at }),
                Some(Shape::Square) if position.square_top().any() => {
                    return Err(LayoutError::SecondSquare { at });
                }
                Some(_) => position = position.with(cells),
            }
        }
        position.square_top().any().ok_or(LayoutError::NoSquare)?;
        let mut board = Self::from_position(position);
        if pieces.iter().all(|piece| piece.name().is_ascii_alphabetic()) {
            for piece in &pieces {
                *board.letter_mut(Cells::at(piece.anchor())) = piece.name() as u8;
            }
        }
        Ok(board)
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
