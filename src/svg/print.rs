//! The sheet: a small board for each move, in rows that no page break cuts.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt::{self, Formatter};

use super::paint::{self, RIM};
use super::scene::{CELL, Cells, Motion, Point, Scene};

const INK: &str = "#33261c";

pub fn write(scene: &Scene, f: &mut Formatter<'_>) -> fmt::Result {
    let (width, height) = (scene.size.0 * CELL + 2 * RIM, scene.size.1 * CELL + 2 * RIM);
    let (across, down) = (width + 18, height + 72);
    // Pixels to a millimetre: more where the board would not fit on a page with 10 mm margins.
    let scale = (across / 190 + 1).max(11);
    let (columns, rows) = (190 * scale / across, 277 * scale / down);
    let corner = |index: i32| {
        let (row, left) = (index / columns, (210 * scale - columns * across + 18) / 2);
        let top = (10 + row / rows * 297) * scale + row % rows * down + 56;
        (left + index % columns * across + RIM, top + RIM)
    };
    let moves = scene.motions.len() as i32;
    let length = (corner(moves).1 + height) / scale + 9;
    let size = format_args!("width='{}' height='{}'", 210 * scale, length * scale);
    let view = format_args!("viewBox='0 0 {} {}'", 210 * scale, length * scale);
    paint::open(scene, format_args!("width='210mm' height='{length}mm' {view}"), f)?;
    writeln!(f, "<style>@page{{size:A4;margin:0}}</style>\n<rect {size} fill='#fff'/>\n<defs>")?;
    write!(f, "<marker id='tip' orient='auto' overflow='visible'>")?;
    writeln!(f, "<path fill='{INK}' d='M-1-2l3.4 2-3.4 2z'/></marker>")?;
    let frame = format_args!("x='-{RIM}' y='-{RIM}' width='{width}' height='{height}' rx='22'");
    writeln!(f, "<g id='board'><rect {frame} fill='#bfa886'/>")?;
    paint::floor(scene, "#fff", f)?;
    f.write_str("</g>\n")?;
    for (index, figure) in scene.pieces.iter().enumerate() {
        writeln!(f, "<g id='p{index}'>{}</g>", paint::piece(scene, figure))?;
        writeln!(f, "<g id='to{index}'>{}</g>", paint::place(scene, figure, 4))?;
    }
    f.write_str("</defs>\n")?;

    let mut places = vec![(0, 0); scene.pieces.len()];
    let put = |f: &mut Formatter<'_>, id: &str, piece: usize, (x, y): Point| {
        write!(f, "<use href='#{id}{piece}' x='{x}' y='{y}'/>")
    };
    for (motion, index) in scene.motions.iter().map(Some).chain([None]).zip(0..) {
        let (x, y) = corner(index);
        write!(f, "<g transform='translate({x} {y})'><use href='#board'/>")?;
        write!(f, "<text x='-12' y='-32' font-size='30' fill='{INK}' text-anchor='start'>")?;
        match motion {
            Some(_) => write!(f, "{}</text>", index + 1)?,
            None => write!(f, "{}</text>", paint::length(scene))?,
        }
        places.iter().enumerate().try_for_each(|(piece, &at)| put(f, "p", piece, at))?;
        if let Some(&Motion { piece, ref path }) = motion {
            // A veil fades the pieces that stand still.
            write!(f, "<rect {frame} fill='#fff' opacity='.5'/>")?;
            places[piece] = path[path.len() - 1];
            put(f, "to", piece, places[piece])?;
            arrow(&scene.pieces[piece].cells, path, f)?;
            put(f, "p", piece, path[0])?;
        }
        f.write_str("</g>\n")?;
    }
    f.write_str("</svg>\n")
}

/// The path of the side of the piece that leads, so that the piece does not hide it.
fn arrow(cells: &Cells, path: &[Point], f: &mut Formatter<'_>) -> fmt::Result {
    let lead = |&(x, y): &Point| x * (path[1].0 - path[0].0) + y * (path[1].1 - path[0].1);
    let furthest = cells.iter().map(lead).max();
    let front = Vec::from_iter(cells.iter().filter(|cell| Some(lead(cell)) == furthest));
    let sum = front.iter().fold((0, 0), |sum, (x, y)| (sum.0 + x, sum.1 + y));
    let [left, top] = [sum.0, sum.1].map(|sum| sum * CELL / front.len() as i32 + CELL / 2);
    write!(f, "<polyline fill='none' stroke='{INK}' stroke-width='6' stroke-linejoin='round' ")?;
    f.write_str("marker-end='url(#tip)' points='")?;
    path.iter().try_for_each(|(x, y)| write!(f, " {},{}", left + x, top + y))?;
    f.write_str("'/>")
}
