//! The symbols that mean something of their own.

use super::table::Table;

/// Marks that are empty cells unless a text has a surer mark for those, the likeliest first.
const WEAK_MARKS: [&str; 8] = ["0", "00", "@", "*", "⬜", "⬛", "口", "〇"];

/// Whether `cell` is empty in every reading. A blank cell is.
pub(super) fn is_empty(cell: &str) -> bool {
    cell.chars().all(|c| matches!(c, '.' | '_' | '-' | '·' | '・' | '□' | '空'))
        || matches!(cell, "-1" | "空格" | "空白" | "None" | "null" | "empty")
}

pub(super) fn is_wall(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte == b'#')
}

/// Whether `cell` is a visible mark that people use for an empty cell.
pub(super) fn is_mark(cell: &str) -> bool {
    !cell.is_empty() && (is_empty(cell) || WEAK_MARKS.contains(&cell))
}

/// Whether `cell` is the Chinese for a soldier, which is never part of a larger piece.
pub(super) fn is_soldier(cell: &str) -> bool {
    cell.ends_with(['兵', '卒'])
}

/// The character of a text that has exactly one.
pub(super) fn only_char(text: &str) -> Option<char> {
    let mut chars = text.chars();
    chars.next().filter(|_| chars.next().is_none())
}

impl Table<'_> {
    pub(super) fn has(&self, symbol: &str) -> bool {
        self.cells.contains(&symbol)
    }

    /// The weak mark that stands for the empty cells, if no sure one does.
    pub(super) fn weak_mark(&self) -> Option<&'static str> {
        let has_sure_mark = self.cells.iter().any(|cell| is_empty(cell));
        WEAK_MARKS.into_iter().find(|mark| !has_sure_mark && self.has(mark))
    }

    /// The symbols that might be pieces or might be empty cells.
    pub(super) fn doubtful_marks(&self) -> impl Iterator<Item = &'static str> {
        let weak_mark = self.weak_mark();
        // `0` is a piece like any other when pieces are numbered beyond the shape digits.
        let is_doubtful = move |&mark: &&str| {
            Some(mark) != weak_mark
                && self.has(mark)
                && !(mark == "0" && self.has("1") && self.has("5"))
        };
        // On a board with no room to move, these are suspect unless the alphabet leads up to them.
        let is_full = !self.cells.iter().any(|cell| cell.is_empty() || is_mark(cell));
        let letters = [("o", "n"), ("O", "N"), ("x", "w"), ("X", "W"), ("?", ""), ("~", "")]
            .into_iter()
            .filter(move |(letter, before)| {
                is_full
                    && !self.has(before)
                    && self.cells.iter().filter(|&cell| cell == letter).count() > 1
            });
        WEAK_MARKS.into_iter().filter(is_doubtful).chain(letters.map(|(letter, _)| letter))
    }
}
