//! A caller's text, fitted into a piece.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display, Write};

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::scene::{CELL, Cells};

/// The most characters that are shown.
const LONGEST: usize = 40;

/// `text` as large as suits `cells`, in the lines that fit best.
pub fn label(text: &str, cells: &Cells) -> impl Display + use<> {
    let [left, top, width, height] = largest_rectangle(cells).map(|cells| cells * CELL);
    let cut = text.chars().nth(LONGEST).map(|_| '…');
    let text = String::from_iter(text.chars().take(LONGEST).chain(cut));
    let breaks_after = |c: char| c == ' ' || (c.width() == Some(2) && c.is_alphabetic());
    let words = Vec::from_iter(text.split_inclusive(breaks_after));
    let layouts = (1..=words.len()).map(|per_line| {
        let lines = Vec::from_iter(words.chunks(per_line).map(<[_]>::concat));
        let widest = lines.iter().map(|line| hundredths_of_em(line.trim())).fold(1, i32::max);
        // In tenths of a pixel.
        let size = ((width - 18) * 1000 / widest).min((height - 18) * 9 / lines.len() as i32);
        (size.min(120 + width.min(height) * 10 / 4), lines)
    });
    let (size, lines) = layouts.max_by_key(|&(size, _)| size).unwrap_or_default();
    fmt::from_fn(move |f| {
        for (line, index) in lines.iter().zip(0..) {
            let below_centre = (2 * index + 1 - lines.len() as i32) * 55 + 36;
            let (x, y) = (left + width / 2, top + height / 2 + size * below_centre / 1000);
            write!(f, "<text x='{x}' y='{y}' font-size='{}'>", size as f32 / 10.0)?;
            line.trim_matches(' ').chars().try_for_each(|c| match c {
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
    let full = text.matches(|c: char| c.is_uppercase() || "<>&#+=~^".contains(c)).count();
    let wide = text.matches(|c: char| c.width() == Some(2)).count().min(text.width() / 2);
    (66 * text.width() + 30 * broad + 18 * full - 32 * wide) as i32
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
