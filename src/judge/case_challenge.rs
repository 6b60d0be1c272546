//! What a challenge that is judged case by case tells the judge.

use std::fmt::Display;
use std::time::Duration;

use super::score::Figure;
use super::{AnswerForm, Solver};
use crate::answer::sidecar::SidecarRules;
use crate::convention::{Delivery, Question, Reply, Setting};
use crate::judge::{CaseFile, CaseFolder, Options};
use crate::sandbox::limits::Limits;
use crate::support::{Result, parallel};
use crate::value::Value;

/// The judge does the running, the retries and the shrinking loop; a challenge knows the cases.
pub(crate) trait CaseChallenge: Send + Sync + 'static {
    /// An input, and whatever is known of its right output.
    type Case: Clone + Send + Sync;
    /// How an answer writes its results. It displays as a phrase for the report.
    type Reading: Display + Send + Sync;

    /// Whether [`CaseChallenge::show`] gives a grid, one character a cell.
    fn shows_a_grid(&self) -> bool;

    fn answer_form(&self) -> AnswerForm;

    fn sidecar_rules(&self) -> SidecarRules;

    fn solver(&self) -> Result<&dyn Solver>;

    fn limits(&self) -> Limits;

    /// Why this machine cannot run the challenge's own programs, if it cannot. Cheap.
    fn missing_language(&self, _: &Options) -> Result<Option<String>> {
        Ok(None)
    }

    /// The files that [`CaseChallenge::read_cases`] is given. Cheap.
    fn files_with_cases<'a>(&self, folder: &'a CaseFolder) -> Vec<&'a CaseFile> {
        folder.data_files().collect()
    }

    /// A chance to do at once the work that reading each of the files would do bit by bit.
    fn prepare_to_read(&self, _: &Options) {}

    /// Reads a data file's cases and checks them against the reference.
    fn read_cases(&self, file: &CaseFile, options: &Options) -> Result<Vec<TestCase<Self::Case>>>;

    /// Refuses stored cases that are sound one by one, but together cannot judge an answer.
    fn vet_stored(&self, _: &[&Self::Case]) -> Result<()> {
        Ok(())
    }

    /// Names of the groups that [`CaseChallenge::generate`] makes. They follow the stored cases.
    fn generated_groups(&self) -> Vec<&'static str>;

    /// Required cases first, then open ones in ascending size.
    fn generate(&self, group: &str, plan: &Plan<'_>) -> Result<Vec<TestCase<Self::Case>>>;

    /// Inputs whose results are not known, on which two answers can still be compared.
    fn inputs_alone(&self, _: &Plan<'_>) -> Result<Vec<Self::Case>> {
        Ok(Vec::new())
    }

    /// Cheap cases, the same for every seed, whose right outputs tell any two conventions apart.
    /// They are judged too. The first dozen do for an answer that keeps to the likeliest one.
    fn probes(&self, stored: &[&Self::Case], options: &Options) -> Result<Vec<Self::Case>>;

    /// `cases` are the stored ones and the probes.
    fn question(&self, cases: &[&Self::Case], options: &Options) -> Result<Question>;

    /// The input in the shape that the question describes.
    fn arguments(&self, case: &Self::Case) -> Vec<Value>;

    /// What the sidecar's `[output]` states, and for the rest the reading that fits the most
    /// replies to the probes. Fails on an `[output]` that makes no sense for this challenge.
    fn reading(
        &self,
        setting: &Setting<'_>,
        delivery: &Delivery,
        seen: &[(&Self::Case, &Reply)],
    ) -> Result<Self::Reading>;

    /// What must be added, if these cases could fit this convention by luck. It was found after
    /// `rank` others had failed. Only a challenge that generates no cases is asked.
    fn lacking_cases(&self, _: &[&Self::Case], _: &Self::Reading, _rank: usize) -> Option<String> {
        None
    }

    /// A chance to do at once the work that [`CaseChallenge::fault`] would do for each reply.
    fn prepare_to_mark(&self, _: &[(&Self::Case, &Reply)], _: &Self::Reading, _: &Options) {}

    /// `None` when the reply is right; otherwise what is wrong with it, in one line.
    fn fault(
        &self,
        case: &Self::Case,
        reading: &Self::Reading,
        reply: &Reply,
        options: &Options,
    ) -> Result<Option<String>>;

    /// Whether two answers say the same. Two right replies do, even where several are right.
    fn agree(
        &self,
        case: &Self::Case,
        [a, b]: [(&Self::Reading, &Reply); 2],
        options: &Options,
    ) -> Result<bool> {
        let fault = |(reading, reply)| self.fault(case, reading, reply, options);
        Ok(fault(a)? == fault(b)?)
    }

    /// A right output, as the answer would write it.
    fn expected(&self, case: &Self::Case, reading: &Self::Reading) -> String;

    /// The reply, to set beside that.
    fn actual(&self, _: &Self::Reading, reply: &Reply) -> String {
        reply.text.clone()
    }

    /// Why that output is right.
    fn explain(&self, case: &Self::Case) -> String;

    /// The input in the challenge's own marks, a row a line.
    fn show(&self, case: &Self::Case) -> String;

    /// The inverse of [`CaseChallenge::show`], if the case's right output can be had.
    fn case_from(&self, shown: &str, options: &Options) -> Option<Self::Case>;

    /// Valid cases that are strictly simpler, the boldest cut first. Lazy, as few are tried.
    fn smaller<'a>(
        &'a self,
        case: &'a Self::Case,
        options: &'a Options,
    ) -> Box<dyn Iterator<Item = Self::Case> + 'a>;

    /// Whether [`CaseChallenge::smaller`] makes a case in far less time than a process takes to start.
    fn shrinks_cheaply(&self) -> bool {
        true
    }

    /// The files that store the case with the reference's value: name in the folder, contents.
    /// `stem` is a file name without an extension that is unique to the input.
    fn case_files(&self, case: &Self::Case, stem: &str) -> Vec<(String, String)>;

    /// The tie-break for an answer that finished every open case up to this size, if there is one.
    fn tie_break(&self, _size: usize) -> Option<Figure> {
        None
    }
}

/// How many simpler cases to make or try at once. Few, as the first that fails makes the rest useless.
pub(crate) fn shrinking_lot(are_cheap: bool) -> usize {
    if are_cheap { 64 } else { parallel::cores() }
}

/// What is to be generated.
pub(crate) struct Plan<'a> {
    pub options: &'a Options,
    /// Calls are cheap, as for a function, so thousands of cases are fine.
    pub cheap_calls: bool,
    /// A program is forked for each case, so several hundred are fine.
    pub cheap_starts: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct TestCase<C> {
    pub case: C,
    /// Its file and line, or the kind of generated case.
    pub origin: String,
    pub tier: Tier,
}

impl<C> TestCase<C> {
    pub(super) fn cases<'a>(posed: &[&'a Self]) -> Vec<&'a C> {
        posed.iter().map(|posed| &posed.case).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tier {
    Required,
    /// Running out of `time` or memory is no failure. A wrong output fails.
    Open {
        /// 0 for a case that does not count towards the largest size reached.
        size: usize,
        time: Duration,
    },
}
