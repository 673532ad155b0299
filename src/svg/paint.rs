//! The board and its pieces, as both pictures show them.

use alloc::collections::BTreeSet;
use alloc::string::ToString;
use core::fmt::{self, Display, Formatter};

use super::label::label;
use super::scene::{CELL, Cells, Figure, Point, RED, Scene};

/// The width of the frame around the cells.
pub const RIM: i32 = 20;
pub const CREAM: &str = "#fbf3e2";

/// Chinese fonts are named, or some systems choose Japanese forms of the characters.
const FONTS: &str = "system-ui,PingFang SC,Microsoft YaHei,Noto Sans CJK SC,sans-serif";

/// The start of a document, whose `size` is given as attributes.
pub fn open(scene: &Scene, size: impl Display, f: &mut Formatter<'_>) -> fmt::Result {
    write!(f, "<svg xmlns='http://www.w3.org/2000/svg' {size} role='img' text-anchor='middle' ")?;
    writeln!(f, "font-family='{FONTS}' font-weight='600'>")?;
    writeln!(f, "<title>Solved in {}</title>", length(scene))
}

/// Such as `81 moves`.
pub fn length(scene: &Scene) -> impl Display {
    let (count, unit) = (scene.motions.len(), scene.metric.to_string());
    fmt::from_fn(move |f| write!(f, "{count} {}", &unit[..unit.len() - usize::from(count == 1)]))
}

/// All that never moves, to be drawn over a frame, in which the walls are left showing.
pub fn floor(scene: &Scene, colour: &str, f: &mut Formatter<'_>) -> fmt::Result {
    writeln!(f, "<path fill='{colour}' d='{}'/>", outline(&scene.floor, -3, 12))?;
    if scene.has_exit {
        write!(f, "<rect x='63' y='290' width='114' height='30' rx='7' fill='{colour}'/>")?;
        writeln!(f, "<path fill='{RED}' d='M109 304h22l-11 11z'/>")?;
    }
    f.write_str("<path stroke='#d2c0a2' stroke-width='5' stroke-linecap='round' d='")?;
    for (x, y) in scene.floor.iter().filter(|&&(_, y)| !scene.is_row || y == 1) {
        write!(f, "M{} {}h0", x * CELL + CELL / 2, y * CELL + CELL / 2)?;
    }
    f.write_str("'/>\n")?;
    for (x, y) in scene.doors.iter().map(|(x, y)| (x * CELL, y * CELL)) {
        write!(f, "<path stroke='{RED}' opacity='.3' stroke-width='4' ")?;
        writeln!(f, "d='M{x} {y}m2 18l16-16m-16 36l36-36m20 0l-56 56m20 0l36-36m0 20l-16 16'/>")?;
    }
    for figure in &scene.goal {
        writeln!(f, "{}", place(scene, figure, 0))?;
        if scene.goal.len() > 1 {
            let text = label(&figure.label, &figure.cells);
            writeln!(f, "<g fill='{}' opacity='.3'>{text}</g>", figure.colour)?;
        }
    }
    Ok(())
}

pub fn piece(scene: &Scene, figure: &Figure) -> impl Display {
    let Figure { cells, label: text, colour } = figure;
    let [edge, face] = [3, 7].map(|inset| outline(cells, inset, scene.roundness()));
    fmt::from_fn(move |f| {
        write!(f, "<path fill='{colour}' d='{edge}'/><path fill='#fff' fill-opacity='.06' ")?;
        write!(f, "stroke='#fff' stroke-opacity='.35' d='{face}'/>")?;
        write!(f, "<g fill='{CREAM}'>{}</g>", label(text, cells))
    })
}

/// A dashed outline where a piece is to go.
pub fn place(scene: &Scene, figure: &Figure, inset: i32) -> impl Display {
    let (colour, shape) = (figure.colour, outline(&figure.cells, inset, scene.roundness()));
    fmt::from_fn(move |f| {
        write!(f, "<path fill='{colour}' fill-opacity='.12' stroke='{colour}' stroke-width='2' ")?;
        write!(f, "stroke-dasharray='6 5' d='{shape}'/>")
    })
}

/// Path data for the edges of `cells`, holes included, with round corners and moved in by `inset`.
fn outline(cells: &Cells, inset: i32, roundness: i32) -> impl Display {
    let step = |(x, y): Point, (dx, dy): Point| (x + dx, y + dy);
    let [left, right] = [|(x, y): Point| (y, -x), |(x, y): Point| (-y, x)];
    fmt::from_fn(move |f| {
        // An edge is a cell and a heading, with the outside on the left.
        let headings = [(1, 0), (0, 1), (-1, 0), (0, -1)];
        let mut edges: BTreeSet<_> = (cells.iter())
            .flat_map(|&cell| headings.map(|heading| (cell, heading)))
            .filter(|&(cell, heading)| !cells.contains(&step(cell, left(heading))))
            .collect();
        while let Some(&(mut cell, mut heading)) = edges.first() {
            let mut command = 'M';
            while edges.remove(&(cell, heading)) {
                let ((dx, dy), (out_x, out_y)) = (heading, left(heading));
                let (x, y) = (cell.0 * CELL + CELL / 2, cell.1 * CELL + CELL / 2);
                let ahead = step(cell, heading);
                let beyond = step(ahead, left(heading));
                let is_convex = !cells.contains(&ahead);
                (cell, heading) = match (is_convex, cells.contains(&beyond)) {
                    (true, _) => (cell, right(heading)),
                    (false, true) => (beyond, left(heading)),
                    (false, false) => {
                        cell = ahead;
                        continue;
                    }
                };
                let radius = if is_convex { roundness - inset } else { 6 + inset };
                let along = CELL / 2 - if is_convex { roundness } else { 6 };
                let (out, sweep) = (CELL / 2 - inset, u8::from(is_convex));
                let (x, y) = (x + dx * along + out_x * out, y + dy * along + out_y * out);
                let (dx, dy) = ((dx + heading.0) * radius, (dy + heading.1) * radius);
                write!(f, "{command}{x} {y}a{radius} {radius} 0 0 {sweep} {dx} {dy}")?;
                command = 'L';
            }
            f.write_str("z")?;
        }
        Ok(())
    })
}
