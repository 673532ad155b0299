//! The board and its pieces, as both pictures show them.

use core::fmt::{self, Display, Formatter};

use super::label::label;
use super::scene::{CELL, Cells, Figure, Point, Scene};

/// The width of the frame around the cells.
pub const RIM: i32 = 20;
pub const CREAM: &str = "#fbf3e2";

/// The start of a document. `attributes` give its size.
pub fn open(scene: &Scene, attributes: fmt::Arguments<'_>, f: &mut Formatter<'_>) -> fmt::Result {
    writeln!(
        f,
        "<svg xmlns='http://www.w3.org/2000/svg' {attributes} role='img' font-weight='600' \
         font-family='system-ui,sans-serif' text-anchor='middle'>\n<title>Solved in {}</title>",
        length(scene)
    )
}

/// Such as `81 moves`.
pub fn length(scene: &Scene) -> impl Display {
    let (count, unit) = (scene.motions.len(), alloc::format!("{}", scene.metric));
    fmt::from_fn(move |f| write!(f, "{count} {}", &unit[..unit.len() - usize::from(count == 1)]))
}

/// All that never moves, to be drawn over a frame, in which the walls are left showing.
pub fn floor(scene: &Scene, colour: &str, f: &mut Formatter<'_>) -> fmt::Result {
    writeln!(f, "<path fill='{colour}' d='{}'/>", outline(&scene.floor, -3, 12))?;
    if scene.has_exit {
        writeln!(f, "<path fill='{colour}' d='M60 300h120v{RIM}H60z'/>")?;
        writeln!(f, "<path fill='#c8402f' d='M110 307h20l-10 9z'/>")?;
    }
    f.write_str(
        "<path stroke='#6b4428' opacity='.25' stroke-width='5' stroke-linecap='round' d='",
    )?;
    for (x, y) in scene.floor.iter().filter(|&&(_, y)| !scene.is_row || y == 1) {
        write!(f, "M{} {}h0", x * CELL + CELL / 2, y * CELL + CELL / 2)?;
    }
    f.write_str("'/>\n")?;
    for (x, y) in &scene.doors {
        let stripes = "m4 24l20-20m-20 40l40-40m-28 52l40-40m-20 40l20-20";
        let (x, y) = (x * CELL, y * CELL);
        writeln!(
            f,
            "<path stroke='#c8402f' opacity='.4' stroke-width='4' d='M{x} {y}{stripes}'/>"
        )?;
    }
    scene.goal.iter().try_for_each(|figure| {
        let Figure { cells, label: text, colour } = figure;
        write!(f, "{}", place(scene, figure, 0))?;
        writeln!(f, "<g fill='{colour}' opacity='.3'>{}</g>", label(text, cells))
    })
}

pub fn piece(scene: &Scene, figure: &Figure) -> impl Display {
    let Figure { cells, label: text, colour } = figure;
    let [edge, face] = [3, 7].map(|inset| shape(scene, cells, inset));
    fmt::from_fn(move |f| {
        write!(f, "<path fill='{colour}' d='{edge}'/>")?;
        write!(
            f,
            "<path fill='#fff' fill-opacity='.06' stroke='#fff' stroke-opacity='.35' d='{face}'/>"
        )?;
        write!(f, "<g fill='{CREAM}'>{}</g>", label(text, cells))
    })
}

/// A dashed outline where a piece is to go.
pub fn place(scene: &Scene, figure: &Figure, inset: i32) -> impl Display {
    let (colour, shape) = (figure.colour, shape(scene, &figure.cells, inset));
    fmt::from_fn(move |f| {
        write!(f, "<path fill='{colour}' fill-opacity='.12' stroke='{colour}' stroke-width='2' ")?;
        write!(f, "stroke-dasharray='6 5' d='{shape}'/>")
    })
}

fn shape(scene: &Scene, cells: &Cells, inset: i32) -> impl Display {
    outline(cells, inset, if scene.is_row { CELL / 2 } else { 12 } - inset)
}

/// Path data for the edges of `cells`, holes included, moved in by `inset` and with round corners.
fn outline(cells: &Cells, inset: i32, radius: i32) -> impl Display {
    let step = |(x, y): Point, (dx, dy): Point| (x + dx, y + dy);
    let [left, right] = [|(x, y): Point| (y, -x), |(x, y): Point| (-y, x)];
    fmt::from_fn(move |f| {
        // An edge is a cell and a heading, with the outside on the left.
        let headings = [(1, 0), (0, 1), (-1, 0), (0, -1)];
        let mut edges: alloc::collections::BTreeSet<_> = (cells.iter())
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
                let along = CELL / 2 - radius + if is_convex { -inset } else { inset };
                let out = CELL / 2 - inset;
                let (x, y) = (x + dx * along + out_x * out, y + dy * along + out_y * out);
                let (dx, dy) = ((dx + heading.0) * radius, (dy + heading.1) * radius);
                write!(
                    f,
                    "{command}{x} {y}a{radius} {radius} 0 0 {} {dx} {dy}",
                    u8::from(is_convex)
                )?;
                command = 'L';
            }
            f.write_str("z")?;
        }
        Ok(())
    })
}
