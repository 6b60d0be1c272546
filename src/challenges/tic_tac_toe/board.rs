//! A board as two sets of cells, and the lines that win on it.

use std::fmt;
use std::sync::LazyLock;

pub(super) const LARGEST_SIZE: usize = 10;

/// A set of cells: bit `row * size + column`.
pub(super) type Cells = u128;

pub(super) fn only(cell: usize) -> Cells {
    1 << cell
}

pub(super) fn count(cells: Cells) -> usize {
    cells.count_ones() as usize
}

/// The cells of a set, ascending.
pub(super) fn each(mut cells: Cells) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(cell)
    })
}

pub(super) fn set_of(cells: impl IntoIterator<Item = usize>) -> Cells {
    cells.into_iter().fold(0, |set, cell| set | only(cell))
}

pub(super) fn all_cells(size: usize) -> Cells {
    only(size * size) - 1
}

/// The rows, then the columns, then the diagonal from the top left, then the other diagonal.
pub(super) fn lines(size: usize) -> &'static [Cells] {
    static BY_SIZE: LazyLock<Vec<Vec<Cells>>> = LazyLock::new(|| {
        let lines_of = |size: usize| {
            let line = |first, step| set_of((0..size).map(|index| first + index * step));
            let rows = (0..size).map(|row| line(row * size, 1));
            let columns = (0..size).map(|column| line(column, size));
            rows.chain(columns).chain([line(0, size + 1), line(size - 1, size - 1)]).collect()
        };
        (1..=LARGEST_SIZE).map(lines_of).collect()
    });
    &BY_SIZE[size - 1]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Player {
    X,
    O,
}

impl Player {
    pub(super) fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::X { "X" } else { "O" })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Board {
    pub(super) size: usize,
    pub(super) x: Cells,
    pub(super) o: Cells,
}

impl Board {
    pub(super) fn empty(size: usize) -> Self {
        Self { size, x: 0, o: 0 }
    }

    /// The game in progress with these marks, if there is one. Their number says who is to move.
    pub(super) fn in_progress(size: usize, mover: Cells, opponent: Cells) -> Option<Self> {
        let board = match count(opponent).checked_sub(count(mover))? {
            0 => Self { size, x: mover, o: opponent },
            1 => Self { size, x: opponent, o: mover },
            _ => return None,
        };
        (!board.is_over()).then_some(board)
    }

    pub(super) fn to_move(self) -> Player {
        if count(self.x) == count(self.o) { Player::X } else { Player::O }
    }

    pub(super) fn marks(self, player: Player) -> Cells {
        if player == Player::X { self.x } else { self.o }
    }

    /// The marks of the player to move, and those of the opponent.
    pub(super) fn sides(self) -> (Cells, Cells) {
        (self.marks(self.to_move()), self.marks(self.to_move().other()))
    }

    pub(super) fn blanks(self) -> Cells {
        all_cells(self.size) & !(self.x | self.o)
    }

    pub(super) fn blank_count(self) -> usize {
        count(self.blanks())
    }

    /// The board after the player to move takes a blank cell.
    pub(super) fn play(self, cell: usize) -> Self {
        match self.to_move() {
            Player::X => Self { x: self.x | only(cell), ..self },
            Player::O => Self { o: self.o | only(cell), ..self },
        }
    }

    pub(super) fn full_lines(self, player: Player) -> impl Iterator<Item = Cells> {
        lines(self.size).iter().copied().filter(move |line| line & !self.marks(player) == 0)
    }

    pub(super) fn winner(self) -> Option<Player> {
        [Player::X, Player::O].into_iter().find(|&player| self.full_lines(player).next().is_some())
    }

    pub(super) fn is_over(self) -> bool {
        self.blanks() == 0 || self.winner().is_some()
    }

    /// `X`, `O` or `-`.
    pub(super) fn mark_at(self, cell: usize) -> char {
        match (self.x & only(cell), self.o & only(cell)) {
            (0, 0) => '-',
            (_, 0) => 'X',
            _ => 'O',
        }
    }

    pub(super) fn rows(self) -> Vec<String> {
        let row =
            |row| (0..self.size).map(|column| self.mark_at(row * self.size + column)).collect();
        (0..self.size).map(row).collect()
    }
}

/// On one line, with the rows joined by `/`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rows().join("/"))
    }
}
