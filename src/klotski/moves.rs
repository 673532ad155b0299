//! Move generation, for one position or a vector of them. A piece is the set of its cells.

use super::cells::{Cells, DOWN, Lanes, RIGHT};
use super::position::Position;
use crate::Metric;
use crate::puzzle::Path;

/// The anchors of the pieces that can take a step onto `empty` cells.
#[inline(always)]
pub(crate) fn movable<L: Lanes>(position: Position<L>, empty: L) -> L {
    let anchors = position.anchors();
    let (tall_gaps, wide_gaps) = (empty & empty >> DOWN, empty & empty >> RIGHT);
    let vertical = empty << DOWN | empty >> (2 * DOWN) | tall_gaps << RIGHT | tall_gaps >> RIGHT;
    let horizontal = wide_gaps << DOWN | wide_gaps >> DOWN | empty << RIGHT | empty >> (2 * RIGHT);
    let square =
        wide_gaps << DOWN | wide_gaps >> (2 * DOWN) | tall_gaps << RIGHT | tall_gaps >> (2 * RIGHT);
    anchors.soldiers & empty.around()
        | anchors.vertical & vertical
        | anchors.horizontal & horizontal
        | anchors.square & square
}

/// The anchors at which a piece like `piece` lies wholly on `free` cells.
#[inline(always)]
pub(crate) fn fits<L: Lanes>(piece: L, free: L) -> L {
    let free = (piece & piece >> DOWN).if_any(free & free >> DOWN, free);
    (piece & piece >> RIGHT).if_any(free & free >> RIGHT, free)
}

/// The cells of a piece like `piece`, with its top-left corner at `anchor`.
#[inline(always)]
pub(crate) fn placed<L: Lanes>(piece: L, anchor: L) -> L {
    let column = (piece & piece >> DOWN).if_any(anchor | anchor << DOWN, anchor);
    (piece & piece >> RIGHT).if_any(column | column << RIGHT, column)
}

/// The anchors that `piece` reaches in one unit of `metric`, given the `empty` cells.
///
/// There are at most `gaps` of those. Each place that a piece can reach has an empty cell of its
/// own, so no way is longer than that, and the loops need no test.
#[inline(always)]
pub(crate) fn destinations<L: Lanes>(piece: L, empty: L, gaps: usize, metric: Metric) -> L {
    let (anchor, fits) = (piece.first(), fits(piece, empty | piece));
    let mut reached = anchor;
    match metric {
        Metric::Steps => reached = spread(reached, fits),
        Metric::Slides => {
            let mut row = anchor;
            for _ in 0..gaps.min(4) {
                reached = (reached | reached << DOWN | reached >> DOWN) & fits;
                row = (row | row << RIGHT | row >> RIGHT) & fits;
            }
            reached = reached | row;
        }
        Metric::Moves => {
            for _ in 0..gaps {
                reached = spread(reached, fits);
            }
        }
    }
    reached & !anchor
}

#[inline(always)]
fn spread<L: Lanes>(reached: L, fits: L) -> L {
    (reached | reached.around()) & fits
}

/// Calls `visit` with the cells before and after each move, and the position that it leads to.
#[inline]
pub(crate) fn for_each_move(
    position: Position,
    metric: Metric,
    mut visit: impl FnMut(Cells, Cells, Position),
) {
    let empty = position.empty();
    for anchor in movable(position, empty).each() {
        let piece = position.piece_at(anchor);
        for to in destinations(piece, empty, empty.count(), metric).each() {
            let moved = placed(piece, to);
            visit(piece, moved, position.without(piece).with(moved));
        }
    }
}

/// A shortest path of the anchor of `piece` to `to`, which it must be able to reach.
#[inline]
pub(crate) fn path(piece: Cells, empty: Cells, to: Cells) -> Path {
    let (mut at, fits) = (piece.first(), fits(piece, empty | piece));
    // within[n] holds the anchors at most n steps from the destination.
    let (mut within, mut steps) = ([to; 20], 0);
    while !(within[steps].around() & at).any() {
        within[steps + 1] = spread(within[steps], fits);
        steps += 1;
    }
    let mut path = Path::inline([at.cell()]);
    for &nearer in within[..=steps].iter().rev() {
        at = (at.around() & nearer).first();
        path.push(at.cell());
    }
    path
}
