//! One area of several states, cut into tiles, with any rectangle's counts at hand.

use super::geometry::{hull, longer_side, padded, scale_for};
use crate::life::{Density, Rect, State, Universe};

/// Rectangles are in tiles unless said otherwise, and may reach outside the film.
pub(super) struct Film {
    /// In cells.
    area: Rect,
    /// The side of a tile, in cells.
    pub tile: i64,
    pub columns: i64,
    pub rows: i64,
    pub frames: usize,
    /// Summed-area tables, with the frames of one corner side by side. The sums may wrap.
    sums: Vec<u32>,
    /// The summed-area table of what each tile holds beyond its least, over all frames.
    glow: Vec<u64>,
}

impl Film {
    /// `area` is in cells, and is cut into no more than about `tiles` along a side.
    pub(super) fn new(universe: &Universe, states: &[State], area: Rect, tiles: u64) -> Self {
        let grids = grids(universe, states, area, tiles);
        let Density { area, block: tile, columns, rows, .. } = grids[0];
        let (frames, stride) = (grids.len(), columns + 1);
        let mut sums = vec![0u32; stride * (rows + 1) * frames];
        let mut glow = vec![0u64; stride * (rows + 1)];
        let counts: Vec<&[u32]> = grids.iter().map(|grid| &grid.counts[..]).collect();
        for row in 0..rows {
            let (row_sums, mut row_glow) = (&mut vec![0u32; frames][..], 0);
            for column in 0..columns {
                let (above, corner) = (row * stride + column + 1, (row + 1) * stride + column + 1);
                let (earlier, here) = sums.split_at_mut(corner * frames);
                let (mut total, mut least) = (0, u32::MAX);
                for (frame, counts) in counts.iter().enumerate() {
                    let count = counts[row * columns + column];
                    (total, least) = (total + u64::from(count), least.min(count));
                    row_sums[frame] = row_sums[frame].wrapping_add(count);
                    here[frame] = earlier[above * frames + frame].wrapping_add(row_sums[frame]);
                }
                row_glow += total - u64::from(least) * frames as u64;
                glow[corner] = glow[above] + row_glow;
            }
        }
        Self { area, tile, columns: columns as i64, rows: rows as i64, frames, sums, glow }
    }

    pub(super) fn whole(&self) -> Rect {
        Rect::new(0, 0, self.columns, self.rows)
    }

    /// The live cells of the rectangle in each frame.
    pub(super) fn counts(&self, rect: Rect) -> impl Iterator<Item = u32> {
        let [a, b, c, d] = self.corners(rect);
        let sums = |at: usize| &self.sums[at * self.frames..(at + 1) * self.frames];
        let corners = sums(a).iter().zip(sums(b)).zip(sums(c)).zip(sums(d));
        corners.map(|(((a, b), c), d)| d.wrapping_add(*a).wrapping_sub(*b).wrapping_sub(*c))
    }

    /// What the rectangle holds in its emptiest frame.
    pub(super) fn least(&self, rect: Rect) -> u32 {
        self.counts(rect).min().unwrap_or(0)
    }

    /// How much lights up there, leaving out what is always lit.
    pub(super) fn glow(&self, rect: Rect) -> f64 {
        let ([a, b, c, d], glow) = (self.corners(rect), &self.glow[..]);
        (glow[d] + glow[a] - glow[b] - glow[c]) as i64 as f64
    }

    pub(super) fn to_cells(&self, rect: Rect) -> Rect {
        let (x, y) = (self.area.x + rect.x * self.tile, self.area.y + rect.y * self.tile);
        Rect::new(x, y, rect.width * self.tile, rect.height * self.tile)
    }

    /// Each edge goes to the nearest edge of a tile.
    pub(super) fn to_tiles(&self, cells: Rect) -> Rect {
        let nearest = |offset: i64| (offset + self.tile / 2).div_euclid(self.tile);
        let (x, y) = (nearest(cells.x - self.area.x), nearest(cells.y - self.area.y));
        let right = nearest(cells.right() - self.area.x);
        let bottom = nearest(cells.bottom() - self.area.y);
        Rect::new(x, y, (right - x).max(1), (bottom - y).max(1))
    }

    fn corners(&self, rect: Rect) -> [usize; 4] {
        let column = |x: i64| x.clamp(0, self.columns) as usize;
        let row = |y: i64| (y.clamp(0, self.rows) * (self.columns + 1)) as usize;
        let (left, right) = (column(rect.x), column(rect.x + rect.width));
        let (top, bottom) = (row(rect.y), row(rect.y + rect.height));
        [top + left, top + right, bottom + left, bottom + right]
    }
}

pub(super) fn grids(universe: &Universe, states: &[State], area: Rect, tiles: u64) -> Vec<Density> {
    let scale = scale_for(area, tiles);
    states.iter().map(|state| universe.density(state, area, scale)).collect()
}

/// The cells of a tile, by its place in `counts`.
pub(super) fn tile_of(grid: &Density, index: usize) -> Rect {
    let (column, row) = ((index % grid.columns) as i64, (index / grid.columns) as i64);
    let side = grid.block;
    Rect::new(grid.area.x + column * side, grid.area.y + row * side, side, side)
}

/// The least and the greatest count of each tile.
pub(super) fn ranges(grids: &[Density]) -> Vec<(u32, u32)> {
    let mut ranges = vec![(u32::MAX, 0); grids[0].counts.len()];
    for grid in grids {
        for ((least, most), &count) in ranges.iter_mut().zip(&grid.counts) {
            (*least, *most) = (count.min(*least), count.max(*most));
        }
    }
    ranges
}

/// Closes in on where the states differ, so that a far-off block or ship does not blur the view.
pub(super) fn changing_area(universe: &Universe, states: &[State], mut area: Rect) -> Rect {
    const TILES: u64 = 16;
    const NEGLIGIBLE: u32 = 50;
    loop {
        let grids = grids(universe, states, area, TILES);
        let swings: Vec<u32> = ranges(&grids).iter().map(|(least, most)| most - least).collect();
        let floor = swings.iter().max().map_or(0, |most| most / NEGLIGIBLE);
        let changing = (0..swings.len()).filter(|&tile| swings[tile] > floor);
        let around = hull(changing.map(|tile| tile_of(&grids[0], tile)))
            .and_then(|around| padded(around, grids[0].block).intersection(area));
        match around {
            Some(around) if longer_side(around) <= longer_side(area) / 2 => area = around,
            _ => return around.unwrap_or(area),
        }
    }
}
