//! The symbols that mean something of their own.

/// Marks that are empty cells unless a text has a surer mark for those, the likeliest first.
pub(super) const WEAK_MARKS: [&str; 8] = ["0", "00", "@", "*", "⬜", "⬛", "口", "〇"];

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
