//! The graph of positions in Graphviz's DOT language.

use alloc::string::ToString;
use core::fmt::{self, Write};

use super::Analysis;
use crate::{GridBoard, Labels};

impl<B: GridBoard> Analysis<B> {
    /// The graph as Graphviz DOT, with the pieces under their `labels`.
    ///
    /// Each node is a [`position`](Self::position), drawn as its grid above its moves left. The start
    /// has a bold outline, and solved positions are filled.
    pub fn dot(&self, labels: &Labels) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let start = self.find(&self.start);
            writeln!(f, "graph positions {{\n  node [shape=box, fontname=monospace];")?;
            for number in 0..self.position_count() {
                write!(f, "  {number} [label=\"")?;
                write_escaped(f, &labels.show(&self.board(number).grid()).to_string())?;
                match self.from_goal.distance_of(number) {
                    Some(0) => f.write_str("\\lsolved\", style=filled")?,
                    Some(left) => write!(f, "\\l{left} left\"")?,
                    None => f.write_str("\\l\"")?,
                }
                f.write_str(if start == Some(number) { ", penwidth=3];\n" } else { "];\n" })?;
            }
            for edge in self.edges() {
                writeln!(f, "  {} -- {};", edge.from, edge.to)?;
            }
            f.write_char('}')
        })
    }
}

/// Graphviz reads backslash escapes and HTML entities inside a quoted label.
fn write_escaped(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    text.chars().try_for_each(|symbol| match symbol {
        '\n' => f.write_str("\\l"),
        '"' | '\\' => write!(f, "\\{symbol}"),
        '&' => f.write_str("&amp;"),
        _ if symbol.is_control() => f.write_char(char::REPLACEMENT_CHARACTER),
        _ => f.write_char(symbol),
    })
}
