//! Hides a challenge's own types from the judge, which is then compiled once for all challenges.

use std::any::Any;
use std::fmt::Display;
use std::sync::Arc;

use super::case_challenge::{CaseChallenge, Plan, TestCase};
use super::score::Figure;
use super::{AnswerForm, CaseFile, CaseFolder, Options, Solver};
use crate::answer::sidecar::SidecarRules;
use crate::convention::{Delivery, Question, Reply, Setting};
use crate::sandbox::limits::Limits;
use crate::support::Result;
use crate::value::Value;

pub(super) type AnyChallenge = dyn CaseChallenge<Case = Case, Reading = Reading>;

pub(super) fn erase(challenge: impl CaseChallenge) -> Box<AnyChallenge> {
    Box::new(Erased(challenge))
}

#[derive(Clone)]
pub(super) struct Case(Arc<dyn Any + Send + Sync>);

impl Case {
    fn new(case: impl Any + Send + Sync) -> Self {
        Self(Arc::new(case))
    }

    fn own<C: Any>(&self) -> &C {
        self.0.downcast_ref().expect("a case goes back to the challenge that made it")
    }

    fn each_own<'a, C: Any>(cases: &[&'a Self]) -> Vec<&'a C> {
        cases.iter().map(|case| case.own()).collect()
    }

    fn each_new<C: Any + Send + Sync>(cases: Vec<C>) -> Vec<Self> {
        cases.into_iter().map(Self::new).collect()
    }

    fn each_posed<C: Any + Send + Sync>(cases: Vec<TestCase<C>>) -> Vec<TestCase<Self>> {
        let erase =
            |TestCase { case, origin, tier }| TestCase { case: Self::new(case), origin, tier };
        cases.into_iter().map(erase).collect()
    }

    fn each_seen<'a, C: Any>(seen: &[(&'a Self, &'a Reply)]) -> Vec<(&'a C, &'a Reply)> {
        seen.iter().map(|&(case, reply)| (case.own(), reply)).collect()
    }
}

pub(super) trait AnyReading: Any + Display + Send + Sync {}

impl<R: Any + Display + Send + Sync> AnyReading for R {}

pub(super) type Reading = Box<dyn AnyReading>;

fn own<R: Any>(reading: &Reading) -> &R {
    let reading: &dyn Any = &**reading;
    reading.downcast_ref().expect("a reading goes back to the challenge that made it")
}

struct Erased<P>(P);

// A method that was left out would fall back to its default in silence.
#[deny(clippy::missing_trait_methods)]
impl<P: CaseChallenge> CaseChallenge for Erased<P> {
    type Case = Case;
    type Reading = Reading;

    fn shows_a_grid(&self) -> bool {
        self.0.shows_a_grid()
    }

    fn answer_form(&self) -> AnswerForm {
        self.0.answer_form()
    }

    fn sidecar_rules(&self) -> SidecarRules {
        self.0.sidecar_rules()
    }

    fn solver(&self) -> Result<&dyn Solver> {
        self.0.solver()
    }

    fn limits(&self) -> Limits {
        self.0.limits()
    }

    fn missing_language(&self, options: &Options) -> Result<Option<String>> {
        self.0.missing_language(options)
    }

    fn files_with_cases<'a>(&self, folder: &'a CaseFolder) -> Vec<&'a CaseFile> {
        self.0.files_with_cases(folder)
    }

    fn prepare_to_read(&self, options: &Options) {
        self.0.prepare_to_read(options);
    }

    fn read_cases(&self, file: &CaseFile, options: &Options) -> Result<Vec<TestCase<Case>>> {
        self.0.read_cases(file, options).map(Case::each_posed)
    }

    fn vet_stored(&self, stored: &[&Case]) -> Result<()> {
        self.0.vet_stored(&Case::each_own(stored))
    }

    fn generated_groups(&self) -> Vec<&'static str> {
        self.0.generated_groups()
    }

    fn generate(&self, group: &str, plan: &Plan<'_>) -> Result<Vec<TestCase<Case>>> {
        self.0.generate(group, plan).map(Case::each_posed)
    }

    fn inputs_alone(&self, plan: &Plan<'_>) -> Result<Vec<Case>> {
        self.0.inputs_alone(plan).map(Case::each_new)
    }

    fn probes(&self, stored: &[&Case], options: &Options) -> Result<Vec<Case>> {
        self.0.probes(&Case::each_own(stored), options).map(Case::each_new)
    }

    fn question(&self, cases: &[&Case], options: &Options) -> Result<Question> {
        self.0.question(&Case::each_own(cases), options)
    }

    fn arguments(&self, case: &Case) -> Vec<Value> {
        self.0.arguments(case.own())
    }

    fn reading(
        &self,
        setting: &Setting<'_>,
        delivery: &Delivery,
        seen: &[(&Case, &Reply)],
    ) -> Result<Reading> {
        Ok(Box::new(self.0.reading(setting, delivery, &Case::each_seen(seen))?))
    }

    fn lacking_cases(&self, cases: &[&Case], reading: &Reading, rank: usize) -> Option<String> {
        self.0.lacking_cases(&Case::each_own(cases), own(reading), rank)
    }

    fn prepare_to_mark(&self, seen: &[(&Case, &Reply)], reading: &Reading, options: &Options) {
        self.0.prepare_to_mark(&Case::each_seen(seen), own(reading), options);
    }

    fn fault(
        &self,
        case: &Case,
        reading: &Reading,
        reply: &Reply,
        options: &Options,
    ) -> Result<Option<String>> {
        self.0.fault(case.own(), own(reading), reply, options)
    }

    fn agree(
        &self,
        case: &Case,
        [a, b]: [(&Reading, &Reply); 2],
        options: &Options,
    ) -> Result<bool> {
        self.0.agree(case.own(), [(own(a.0), a.1), (own(b.0), b.1)], options)
    }

    fn expected(&self, case: &Case, reading: &Reading) -> String {
        self.0.expected(case.own(), own(reading))
    }

    fn actual(&self, reading: &Reading, reply: &Reply) -> String {
        self.0.actual(own(reading), reply)
    }

    fn explain(&self, case: &Case) -> String {
        self.0.explain(case.own())
    }

    fn show(&self, case: &Case) -> String {
        self.0.show(case.own())
    }

    fn case_from(&self, shown: &str, options: &Options) -> Option<Case> {
        self.0.case_from(shown, options).map(Case::new)
    }

    fn smaller<'a>(
        &'a self,
        case: &'a Case,
        options: &'a Options,
    ) -> Box<dyn Iterator<Item = Case> + 'a> {
        Box::new(self.0.smaller(case.own(), options).map(Case::new))
    }

    fn shrinks_cheaply(&self) -> bool {
        self.0.shrinks_cheaply()
    }

    fn case_files(&self, case: &Case, stem: &str) -> Vec<(String, String)> {
        self.0.case_files(case.own(), stem)
    }

    fn tie_break(&self, size: usize) -> Option<Figure> {
        self.0.tie_break(size)
    }
}
