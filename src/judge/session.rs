//! One answer at one challenge, ready to be run.

use super::erased::{AnyChallenge, Case};
use crate::convention::{Delivery, Setting};
use crate::judge::Options;
use crate::language::runner::{Input, Run, Runnable};
use crate::sandbox::limits::Limits;
use crate::support::{Error, Result, parallel};

/// An endless answer is stopped after this many bytes, and as many again for each known term.
const ENDLESS_OUTPUT: (u64, u64) = (16 * 1024, 256);

pub(super) struct Session<'a> {
    pub challenge: &'a AnyChallenge,
    pub setting: Setting<'a>,
    pub options: &'a Options,
    pub limits: Limits,
}

impl<'a> Session<'a> {
    pub(super) fn new(
        challenge: &'a AnyChallenge,
        setting: Setting<'a>,
        options: &'a Options,
    ) -> Self {
        let usual = challenge.limits();
        let limits = Limits {
            time: options.time_limit.unwrap_or(usual.time),
            memory: options.memory_limit.unwrap_or(usual.memory),
            ..usual
        };
        Self { challenge, setting, options, limits }
    }

    pub(super) fn input(&self, delivery: &Delivery, case: &Case) -> Input {
        delivery.input(self.setting.question, &self.challenge.arguments(case))
    }

    /// At least one run; fewer than there are cases when one of them ended the process.
    pub(super) fn run(
        &self,
        runnable: &dyn Runnable,
        delivery: &Delivery,
        cases: &[&Case],
        limits: &Limits,
    ) -> Result<Vec<Run>> {
        if delivery.is_endless() {
            // It takes no input, so one run holds the terms of all the cases.
            return Ok(vec![self.run_fresh(runnable, delivery, cases[0], limits)?; cases.len()]);
        }
        let inputs: Vec<Input> = cases.iter().map(|case| self.input(delivery, case)).collect();
        run_inputs(runnable, &inputs, limits)
    }

    pub(super) fn run_fresh(
        &self,
        runnable: &dyn Runnable,
        delivery: &Delivery,
        case: &Case,
        limits: &Limits,
    ) -> Result<Run> {
        let terms = self.setting.question.sequence.and_then(|sequence| sequence.known_terms);
        let terms = terms.filter(|_| delivery.is_endless());
        let output = terms.map(|terms| ENDLESS_OUTPUT.0 + ENDLESS_OUTPUT.1 * terms as u64);
        let limits = Limits { output: output.unwrap_or(limits.output), ..*limits };
        parallel::on_a_free_core(|| runnable.run_fresh(&self.input(delivery, case), &limits))
    }
}

pub(super) fn run_inputs(
    runnable: &dyn Runnable,
    inputs: &[Input],
    limits: &Limits,
) -> Result<Vec<Run>> {
    let runs = parallel::on_a_free_core(|| runnable.run(inputs, limits))?;
    if runs.is_empty() || runs.len() > inputs.len() {
        return Err(Error::no_verdict("the answer's runs do not match its cases"));
    }
    Ok(runs)
}
