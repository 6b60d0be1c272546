//! Runs patterns within a budget, and answers questions about the states that they pass through.

use super::engine::{LONGEST_STEP, Meter, Store};
use super::state::States;
use super::{Budget, Density, Exhausted, Pattern, Rect, State};

/// Ids have 32 bits, and no table can outgrow them within this much.
const MOST_MEMORY: u64 = 32 << 30;

pub(crate) struct Universe {
    store: Store,
    states: States,
    meter: Meter,
}

impl Universe {
    pub(crate) fn new(budget: Budget) -> Self {
        let meter = Meter::new(budget.memory.min(MOST_MEMORY), budget.deadline);
        Self { store: Store::new(), states: States::default(), meter }
    }

    pub(crate) fn load(&mut self, pattern: &Pattern) -> Result<State, Exhausted> {
        let room =
            self.meter.ceiling.checked_sub(pattern.store.bytes()).ok_or(Exhausted::Memory)?;
        if self.store.bytes() > room {
            self.collect_everything();
        }
        if self.store.bytes() > room {
            return Err(Exhausted::Memory);
        }
        Ok(self.states.of(self.store.copy(&pattern.store, pattern.plane)))
    }

    /// The state's cells, to be written or loaded into another universe.
    pub(crate) fn pattern(&self, state: &State) -> Pattern {
        let mut store = Store::new();
        let plane = store.copy(&self.store, state.plane());
        Pattern { store, plane }
    }

    pub(crate) fn advance(&mut self, state: &State, generations: u64) -> Result<State, Exhausted> {
        let (mut state, mut left, mut longest) = (state.clone(), generations, LONGEST_STEP);
        while left > 0 {
            self.meter.check_time()?;
            let step = left.min(longest);
            match self.store.advance(state.plane(), step, &mut self.meter) {
                Ok(plane) => (state, left) = (self.states.of(plane), left - step),
                Err(Exhausted::Memory) if self.collect() => {}
                // The work under way does not fit. A shorter step has less of it at a time.
                Err(Exhausted::Memory) if step > 1 && self.store.bytes() < self.crowded() => {
                    longest = step.next_power_of_two() / 2;
                }
                Err(cause) => return Err(cause),
            }
        }
        Ok(state)
    }

    /// The cells that are alive in either state.
    pub(crate) fn union(&mut self, a: &State, b: &State) -> Result<State, Exhausted> {
        let attempt = |this: &mut Self| this.store.union([a.plane(), b.plane()], &mut this.meter);
        let mut plane = attempt(self);
        for make_room in [|this: &mut Self| _ = this.collect(), Self::collect_everything] {
            if plane == Err(Exhausted::Memory) {
                make_room(self);
                plane = attempt(self);
            }
        }
        Ok(self.states.of(plane?))
    }

    /// Saturates.
    pub(crate) fn population(&self, state: &State) -> u64 {
        self.exact_population(state).try_into().unwrap_or(u64::MAX)
    }

    pub(crate) fn exact_population(&self, state: &State) -> u128 {
        self.store.population(state.plane())
    }

    /// Saturates.
    pub(crate) fn population_in(&self, state: &State, area: Rect) -> u64 {
        self.store.population_in(state.plane(), area).try_into().unwrap_or(u64::MAX)
    }

    /// As [`Self::population_in`] for each state, and quicker where they are alike.
    pub(crate) fn populations_in(&self, states: &[State], area: Rect) -> Vec<u64> {
        let planes: Vec<_> = states.iter().map(State::plane).collect();
        let counts = self.store.populations_in(&planes, area);
        counts.into_iter().map(|count| count.try_into().unwrap_or(u64::MAX)).collect()
    }

    /// `None` when nothing is alive.
    pub(crate) fn bounding_box(&self, state: &State) -> Option<Rect> {
        self.store.bounding_box(state.plane())
    }

    /// Counts the live cells in each block of side `2^scale`. The caller keeps the grid small.
    pub(crate) fn density(&self, state: &State, area: Rect, scale: u32) -> Density {
        self.store.density(state.plane(), area, scale)
    }

    /// The live cells as `(x, y)`, in reading order.
    pub(crate) fn cells_in(&self, state: &State, area: Rect) -> Vec<(i64, i64)> {
        self.store.cells_in(state.plane(), area)
    }

    /// With more than this left by a collection, the next would come too soon to get anywhere.
    fn crowded(&self) -> u64 {
        self.meter.ceiling / 8 * 7
    }

    /// Makes room, and tells whether an interrupted step can go on from where it stopped.
    fn collect(&mut self) -> bool {
        let (target, most) = (self.meter.ceiling / 4 * 3, self.crowded());
        self.states.renumber(|planes| self.store.collect(planes, target, most))
    }

    fn collect_everything(&mut self) {
        self.states.renumber(|planes| self.store.collect(planes, 0, 0));
    }
}
