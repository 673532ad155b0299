//! A caller's text, fitted into a piece.

use alloc::vec::Vec;
use core::fmt::{self, Display, Write};

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::scene::{CELL, Cells};

/// `text` as large as suits `cells`: on one line, a word to a line, or down a column if it is CJK.
pub fn label(text: &str, cells: &Cells) -> impl Display {
    let [left, top, width, height] = largest_rectangle(cells).map(|cells| cells * CELL);
    let largest = 12 + width.min(height) / 4;
    // The font size in tenths of a pixel.
    let size = |lines: &[&str]| {
        let widest = lines.iter().map(|line| hundredths_of_em(line)).max().unwrap_or(0);
        let across = (width - 18) * 1000 / widest.max(1);
        across.min((height - 18) * 9 / lines.len().max(1) as i32).clamp(1, largest * 10)
    };
    let is_wide = text.chars().all(|c| c.width() == Some(2) && c.is_alphabetic());
    let parts = Vec::from_iter(text.split_inclusive(|c| is_wide || c == ' ').map(str::trim));
    let lines = if size(&parts) > size(&[text]) { parts } else { [text].into() };
    let size = size(&lines);
    fmt::from_fn(move |f| {
        for (line, index) in lines.iter().zip(0..) {
            let below_centre = (2 * index + 1 - lines.len() as i32) * 55 + 36;
            let (x, y) = (left + width / 2, top + height / 2 + size * below_centre / 1000);
            write!(f, "<text x='{x}' y='{y}' font-size='{}'>", size as f32 / 10.0)?;
            line.chars().try_for_each(|c| match c {
                '<' | '>' | '&' => write!(f, "&#{};", u32::from(c)),
                // XML forbids most of these, even as references.
                '\0'..' ' | '\u{fffe}' | '\u{ffff}' => f.write_char(char::REPLACEMENT_CHARACTER),
                _ => f.write_char(c),
            })?;
            f.write_str("</text>")?;
        }
        Ok(())
    })
}

/// A generous guess at the width of `text`, since the font is the viewer's.
fn hundredths_of_em(text: &str) -> i32 {
    let broad = text.matches(['M', 'W', 'm', 'w', '@', '%']).count();
    let capitals = text.matches(char::is_uppercase).count();
    let wide = text.matches(|c: char| c.width() == Some(2)).count().min(text.width() / 2);
    (66 * text.width() + 30 * broad + 14 * capitals - 32 * wide) as i32
}

/// Its left, top, width and height.
fn largest_rectangle(cells: &Cells) -> [i32; 4] {
    let from = |&(left, top): &(i32, i32)| {
        (1..).scan(i32::MAX, move |width, height| {
            let is_covered = |right: &i32| cells.contains(&(left + right, top + height - 1));
            *width = (0..*width).take_while(is_covered).count() as i32;
            (*width > 0).then_some([left, top, *width, height])
        })
    };
    let rectangles = cells.iter().flat_map(from);
    rectangles.max_by_key(|&[.., width, height]| (width * height, width)).unwrap_or_default()
}
