//! Looking at a plane without listing more of it than was asked for.

use std::collections::HashMap;

use super::store::LEAF_LEVEL;
use super::{Leaf, Store, Tree};
use crate::life::Rect;

/// Live cells in each square block of an area.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Density {
    /// The area asked for, grown outwards to whole blocks. Blocks start at multiples of `block`.
    pub area: Rect,
    /// The side of a block, in cells.
    pub block: i64,
    pub columns: usize,
    pub rows: usize,
    /// Row by row, saturating.
    pub counts: Vec<u32>,
}

/// A square with the place of its top left cell.
#[derive(Clone, Copy, PartialEq)]
struct Square {
    id: u32,
    level: u32,
    x: i64,
    y: i64,
}

impl Square {
    fn of(Tree { level, id }: Tree) -> Self {
        Self { level, id, x: -1 << (level - 1), y: -1 << (level - 1) }
    }

    fn touches(self, area: Rect) -> bool {
        let side = 1 << self.level;
        (area.width > 0 && area.x < self.x + side && self.x < area.right())
            && (area.height > 0 && area.y < self.y + side && self.y < area.bottom())
    }

    fn is_within(self, area: Rect) -> bool {
        let side = 1 << self.level;
        (area.x <= self.x && self.x + side <= area.right())
            && (area.y <= self.y && self.y + side <= area.bottom())
    }
}

/// Populations too large for their nodes to hold, for the length of one question.
type LargeCounts = HashMap<Tree, u128>;

impl Store {
    pub(crate) fn population(&self, plane: Tree) -> u128 {
        self.count(plane.level, plane.id, &mut LargeCounts::new())
    }

    pub(crate) fn population_in(&self, plane: Tree, area: Rect) -> u128 {
        self.count_in(Square::of(plane), area)
    }

    /// The population of one area in each plane. A square that several planes share, as the states
    /// of a machine do, is counted once.
    pub(crate) fn populations_in(&self, planes: &[Tree], area: Rect) -> Vec<u128> {
        let (mut totals, mut known) = (vec![0; planes.len()], Vec::<(Square, u128)>::new());
        let side = area.width.max(area.height);
        for (&plane, total) in planes.iter().zip(&mut totals) {
            self.walk(Square::of(plane), area, &mut |square| {
                if square.level > LEAF_LEVEL && 1 << (square.level - 1) >= side {
                    return true;
                }
                let earlier = known.iter().position(|&(other, _)| other == square);
                let index = earlier.unwrap_or_else(|| {
                    known.push((square, self.count_in(square, area)));
                    known.len() - 1
                });
                *total += known[index].1;
                false
            });
        }
        totals
    }

    fn count_in(&self, whole: Square, area: Rect) -> u128 {
        let (mut total, mut large) = (0, LargeCounts::new());
        self.walk(whole, area, &mut |square| {
            if square.is_within(area) {
                total += self.count(square.level, square.id, &mut large);
                return false;
            }
            if square.level == LEAF_LEVEL {
                total += u128::from(self.clipped(square, area).population());
            }
            true
        });
        total
    }

    pub(crate) fn density(&self, plane: Tree, area: Rect, scale: u32) -> Density {
        let (left, top, block) = (area.x >> scale, area.y >> scale, 1 << scale);
        let columns = (((area.right() + block - 1) >> scale) - left).max(0);
        let rows = (((area.bottom() + block - 1) >> scale) - top).max(0);
        let area = Rect::new(left << scale, top << scale, columns << scale, rows << scale);
        let (mut counts, mut large) = (vec![0u32; (columns * rows) as usize], LargeCounts::new());
        let sums = &mut counts[..];
        let mut add = |x: i64, y: i64, count: u32| {
            let sum = &mut sums[(((y >> scale) - top) * columns + (x >> scale) - left) as usize];
            *sum = sum.saturating_add(count);
        };
        self.walk(Square::of(plane), area, &mut |square| {
            // The whole plane straddles the origin, so it lies in no one block.
            if square.level <= scale && square.level < plane.level {
                let count = self.count(square.level, square.id, &mut large);
                add(square.x, square.y, u32::try_from(count).unwrap_or(u32::MAX));
                return false;
            }
            if square.level == LEAF_LEVEL {
                let cells = self.clipped(square, area).cells();
                cells.for_each(|(x, y)| add(square.x + x, square.y + y, 1));
            }
            true
        });
        Density { area, block, columns: columns as usize, rows: rows as usize, counts }
    }

    /// In reading order.
    pub(crate) fn cells_in(&self, plane: Tree, area: Rect) -> Vec<(i64, i64)> {
        let mut cells = Vec::new();
        self.walk(Square::of(plane), area, &mut |square| {
            if square.level == LEAF_LEVEL {
                let inside = self.clipped(square, area).cells();
                cells.extend(inside.map(|(x, y)| (square.x + x, square.y + y)));
            }
            true
        });
        cells.sort_unstable_by_key(|&(x, y)| (y, x));
        cells
    }

    /// The leaves that hold live cells, with their top left cells, in reading order.
    /// `None` when there are more than `most`.
    pub(crate) fn tiles(&self, plane: Tree, most: usize) -> Option<Vec<(i64, i64, &Leaf)>> {
        let (mut tiles, whole) = (Vec::new(), Square::of(plane));
        let everywhere = Rect::new(whole.x, whole.y, 1 << whole.level, 1 << whole.level);
        self.walk(whole, everywhere, &mut |square| {
            if square.level == LEAF_LEVEL {
                tiles.push((square.x, square.y, &self.leaves[square.id]));
            }
            tiles.len() <= most
        });
        (tiles.len() <= most).then(|| {
            tiles.sort_unstable_by_key(|&(x, y, _)| (y, x));
            tiles
        })
    }

    pub(crate) fn bounding_box(&self, plane: Tree) -> Option<Rect> {
        (plane.id != 0).then(|| {
            let left = self.margin(plane, [0, 2], |(x, _)| x);
            let top = self.margin(plane, [0, 1], |(_, y)| y);
            let right = self.margin(plane, [1, 3], |(x, _)| 15 - x);
            let bottom = self.margin(plane, [2, 3], |(_, y)| 15 - y);
            let (corner, side) = (Square::of(plane).x, 1 << plane.level);
            Rect::new(corner + left, corner + top, side - left - right, side - top - bottom)
        })
    }

    /// The dead space on one side of a plane that is not empty. `near` are the quarters on that
    /// side, and `depth` is how far a cell of a leaf is from it.
    fn margin(&self, plane: Tree, near: [usize; 2], depth: fn((i64, i64)) -> i64) -> i64 {
        let (mut margin, mut front) = (0, vec![plane.id]);
        for level in (LEAF_LEVEL + 1..=plane.level).rev() {
            let filled = |half: [usize; 2]| -> Vec<u32> {
                let quarters =
                    front.iter().flat_map(|&id| half.map(|i| self.quarters(level, id)[i]));
                quarters.filter(|&id| id != 0).collect()
            };
            let mut next = filled(near);
            if next.is_empty() {
                margin += 1 << (level - 1);
                next = filled(near.map(|i| 3 - i));
            }
            next.sort_unstable();
            next.dedup();
            front = next;
        }
        margin + front.iter().flat_map(|&id| self.leaves[id].cells()).map(depth).min().unwrap_or(0)
    }

    #[inline(always)]
    fn count(&self, level: u32, id: u32, large: &mut LargeCounts) -> u128 {
        if level == LEAF_LEVEL {
            return self.leaves[id].population().into();
        }
        match self.levels[level as usize].nodes[id].population.get() {
            0 if id != 0 => self.count_quarters(level, id, large),
            known => known.into(),
        }
    }

    fn count_quarters(&self, level: u32, id: u32, large: &mut LargeCounts) -> u128 {
        let may_be_large = level >= u16::BITS / 2;
        if may_be_large && let Some(&count) = large.get(&Tree { level, id }) {
            return count;
        }
        let node = &self.levels[level as usize].nodes[id];
        let count: u128 = node.quarters.iter().map(|&id| self.count(level - 1, id, large)).sum();
        match u16::try_from(count) {
            Ok(small) => node.population.set(small),
            Err(_) => drop(large.insert(Tree { level, id }, count)),
        }
        count
    }

    /// Visits the filled squares that touch `area`, and their quarters where `visit` says so.
    fn walk(&self, square: Square, area: Rect, visit: &mut impl FnMut(Square) -> bool) {
        if square.id != 0 && square.touches(area) && visit(square) {
            self.walk_quarters(square, &area, visit);
        }
    }

    /// Most squares end the walk, so they are visited here and cost no call of their own.
    fn walk_quarters(&self, square: Square, area: &Rect, visit: &mut impl FnMut(Square) -> bool) {
        let Square { level, id, x, y } = square;
        if level == LEAF_LEVEL {
            return;
        }
        let (middle_x, middle_y) = (x + (1 << (level - 1)), y + (1 << (level - 1)));
        let (west, east) = (area.x < middle_x, middle_x < area.right());
        let (north, south) = (area.y < middle_y, middle_y < area.bottom());
        let [nw, ne, sw, se] = self.quarters(level, id);
        let quarters = [
            (north & west, nw, x, y),
            (north & east, ne, middle_x, y),
            (south & west, sw, x, middle_y),
            (south & east, se, middle_x, middle_y),
        ];
        for &(touches, id, x, y) in &quarters {
            let quarter = Square { level: level - 1, id, x, y };
            if touches && id != 0 && visit(quarter) {
                self.walk_quarters(quarter, area, visit);
            }
        }
    }

    /// The part of a leaf that is in `area`.
    fn clipped(&self, square: Square, area: Rect) -> Leaf {
        if square.is_within(area) {
            return self.leaves[square.id];
        }
        let inside = |edge: i64, corner: i64| edge.saturating_sub(corner).clamp(0, 16) as usize;
        let columns = (1u32 << inside(area.right(), square.x)) - (1 << inside(area.x, square.x));
        let (leaf, mut part) = (&self.leaves[square.id], Leaf::default());
        for y in inside(area.y, square.y)..inside(area.bottom(), square.y) {
            part.add_to_row(y, leaf.row(y) & columns as u16);
        }
        part
    }
}
