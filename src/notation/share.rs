//! The share codes of dnomd343/klotski. Players pass them on, so they never change.

use alloc::format;
use alloc::string::{String, ToString};

use super::codes::Code;
use crate::klotski::board::reading_order;
use crate::klotski::cells::Cells;
use crate::klotski::moves::placed;
use crate::klotski::position::Position;
use crate::{Cell, KlotskiBoard, LayoutError, Shape};

const SHORT_DIGITS: &[u8; 32] = b"123456789ABCDEFGHJKMNPQRSTUVWXYZ";

/// What each two bits of a CommonCode stand for; `None` is an empty cell.
const ENTRIES: [Option<Shape>; 4] =
    [None, Some(Shape::Horizontal), Some(Shape::Vertical), Some(Shape::Soldier)];

/// A layout that is being filled in reading order. Bit `4 * row + column` is a cell.
#[derive(Clone, Copy)]
struct Filling {
    covered: u32,
    /// How many more empty cells it must have.
    empties_due: u8,
}

impl Filling {
    /// A board with only the 2x2, if that fits with its corner at cell `head`.
    fn with_square(head: u32) -> Option<Self> {
        (head < 15 && head % 4 < 3).then(|| Self { covered: 0x33 << head, empties_due: 2 })
    }

    /// The first cell that is still open: 20 when there is none.
    const fn next(self) -> u32 {
        self.covered.trailing_ones()
    }

    /// The board with one of [`ENTRIES`] on its next cell, if that fits.
    const fn with(self, entry: usize) -> Option<Self> {
        let cells = [0x1, 0x3, 0x11, 0x1][entry] << self.next();
        if cells & (self.covered | !0xf_ffff) != 0 || entry == 1 && self.next() % 4 == 3 {
            return None;
        }
        let empties_due = self.empties_due.saturating_sub((entry == 0) as u8);
        Some(Self { covered: self.covered | cells, empties_due })
    }
}

/// How many ways there are to finish each [`Filling`] around one place of the 2x2.
///
/// Beyond the next cell only the three after it can be covered by another piece, so they, that cell
/// and the empty cells due tell all.
struct Endings([[[u32; 3]; 8]; 21]);

impl Endings {
    const fn around(head: u32) -> Self {
        let mut endings = Self([[[0; 3]; 8]; 21]);
        endings.0[20][0][0] = 1;
        let mut state = 20 * 24;
        while state > 0 {
            state -= 1;
            let (next, ahead, due) = (state / 24, state / 3 % 8, state % 3);
            let covered = ((1 << next) - 1) | (ahead as u32) << (next + 1) | 0x33 << head;
            let filling = Filling { covered: covered & 0xf_ffff, empties_due: due as u8 };
            let mut entry = 0;
            while entry < 4 {
                endings.0[next][ahead][due] += endings.after(filling.with(entry));
                entry += 1;
            }
        }
        endings
    }

    const fn after(&self, filling: Option<Filling>) -> u32 {
        let Some(filling) = filling else { return 0 };
        let next = filling.next();
        self.0[next as usize][(filling.covered >> (next + 1) & 7) as usize]
            [filling.empties_due as usize]
    }
}

/// How many layouts have the 2x2 at each cell.
const LAYOUTS: [u32; 15] = {
    let (mut layouts, mut head) = ([0; 15], 0);
    while head < 15 {
        if head % 4 < 3 {
            let start = Filling { covered: 0x33 << head, empties_due: 2 };
            layouts[head as usize] = Endings::around(head).after(Some(start));
        }
        head += 1;
    }
    layouts
};

/// Builds a layout from the place of its 2x2, asking `choose` for each entry in turn.
fn build(head: u32, mut choose: impl FnMut(Filling) -> Option<usize>) -> Option<KlotskiBoard> {
    let put = |shape: Shape, cell: u32| {
        placed(shape.cells(), Cells::at(Cell::new(cell as u8 / 4, cell as u8 % 4)))
    };
    let mut filling = Filling::with_square(head)?;
    let mut position = Position::default().with(put(Shape::Square, head));
    while filling.next() < 20 {
        let (cell, entry) = (filling.next(), choose(filling)?);
        filling = filling.with(entry)?;
        position = ENTRIES[entry].map_or(position, |shape| position.with(put(shape, cell)));
    }
    (filling.empties_due == 0).then(|| KlotskiBoard::from_position(position))
}

pub(super) fn read_common(word: &str) -> Option<KlotskiBoard> {
    (1..=9).contains(&word.len()).then_some(())?;
    let code =
        word.chars().try_fold(0, |code, digit| Some(code << 4 | u64::from(digit.to_digit(16)?)))?;
    let code = code << (4 * (9 - word.len()));
    let mut entries = code as u32;
    let board = build((code >> 32) as u32, |_| {
        let entry = entries >> 30;
        entries <<= 2;
        Some(entry as usize)
    });
    board.filter(|_| entries == 0)
}

pub(super) fn read_short(word: &str) -> Option<KlotskiBoard> {
    let value =
        |digit: &u8| SHORT_DIGITS.iter().position(|&known| known == digit.to_ascii_uppercase());
    let digits: &[u8; 5] = word.as_bytes().as_array()?;
    let mut rank =
        digits.iter().try_fold(0, |rank, digit| Some(rank << 5 | value(digit)? as u32))?;
    // Whether the layout is among the next `count`. If not, they are skipped.
    let mut is_among = |count: u32| rank.checked_sub(count).map(|rest| rank = rest).is_none();
    let head = LAYOUTS.into_iter().position(&mut is_among)? as u32;
    let endings = Endings::around(head);
    build(head, |filling| (0..4).find(|&entry| is_among(endings.after(filling.with(entry)))))
}

impl KlotskiBoard {
    /// The cell of the 2x2, and the index in [`ENTRIES`] of all else in reading order.
    fn entries(&self) -> Option<(u32, impl Iterator<Item = usize>)> {
        let (anchors, empty) = (self.position().anchors(), self.position().empty());
        let by_entry = [empty, anchors.horizontal, anchors.vertical, anchors.soldiers];
        let entry = move |cell| by_entry.iter().position(|&cells| (cells & Cells::at(cell)).any());
        let Cell { row, column } = anchors.square.cell();
        (empty.count() >= 2)
            .then(|| (u32::from(4 * row + column), reading_order().filter_map(entry)))
    }

    /// The CommonCode, which a layout has if two or more of its cells are empty.
    ///
    /// Its trailing zeros are left out, unless fewer than six digits would remain: such a code
    /// could be taken for a ShortCode or a row.
    ///
    /// ```
    /// let board: huarongdao::KlotskiBoard = "BAAC/BAAC/DEEF/DGHF/I..J".parse()?;
    /// assert_eq!(board.common_code().unwrap(), "1A9BF0C");
    /// assert_eq!(board.short_code().unwrap(), "4WVE1");
    /// # Ok::<(), huarongdao::LayoutError>(())
    /// ```
    pub fn common_code(&self) -> Option<String> {
        let (head, entries) = self.entries()?;
        let bits = entries
            .zip((0..16).rev())
            .fold(0, |bits, (entry, place)| bits | (entry as u32) << (2 * place));
        let code = format!("{head:X}{bits:08X}");
        let trimmed = code.trim_end_matches('0');
        Some(if trimmed.len() < 6 { code } else { trimmed.to_string() })
    }

    /// The ShortCode: the rank of the [CommonCode](Self::common_code) among all, in five digits.
    pub fn short_code(&self) -> Option<String> {
        let (head, entries) = self.entries()?;
        let (endings, mut filling) = (Endings::around(head), Filling::with_square(head)?);
        let mut rank: u32 = LAYOUTS[..head as usize].iter().sum();
        for entry in entries {
            rank += (0..entry).map(|earlier| endings.after(filling.with(earlier))).sum::<u32>();
            filling = filling.with(entry)?;
        }
        Some(
            (0..5)
                .rev()
                .map(|place| char::from(SHORT_DIGITS[(rank >> (5 * place) & 31) as usize]))
                .collect(),
        )
    }

    /// The board with this [`common_code`](Self::common_code), in either case.
    ///
    /// # Errors
    /// If no layout has that code.
    pub fn from_common_code(code: &str) -> Result<Self, LayoutError> {
        Code::Common.read(code)
    }

    /// The board with this [`short_code`](Self::short_code), in either case.
    ///
    /// # Errors
    /// If no layout has that code.
    pub fn from_short_code(code: &str) -> Result<Self, LayoutError> {
        Code::Short.read(code)
    }
}
