//! A typed challenge as the judge sees it.

use super::reading::{Reading, Way};
use super::{Case, Typed, written};
use crate::answer::sidecar::SidecarRules;
use crate::challenges::declared::program::Program;
use crate::challenges::declared::settings::{ArgumentOrder, Compare};
use crate::challenges::declared::{evidence, need_reference};
use crate::convention::{Delivery, Question, Reply, Setting, Shape};
use crate::judge::case_challenge::{CaseChallenge, Plan, TestCase, shrinking_lot};
use crate::judge::{AnswerForm, CaseFile, CaseFolder, Options, Solver};
use crate::sandbox::limits::Limits;
use crate::support::{Error, Result};
use crate::value::{Type, Value};

/// Types are told from at most this many cases.
const MOST_EXAMPLES: usize = 400;

impl Typed {
    pub(super) fn way(&self) -> Compare {
        self.learnt().comparison.way
    }

    pub(super) fn generates_from_domain(&self) -> bool {
        self.inputs.is_some() && self.reference.is_some()
    }
}

impl CaseChallenge for Typed {
    type Case = Case;
    type Reading = Reading;

    fn shows_a_grid(&self) -> bool {
        false
    }

    fn answer_form(&self) -> AnswerForm {
        AnswerForm::Code { symbols: None, is_typed: true }
    }

    fn sidecar_rules(&self) -> SidecarRules {
        self.settings.sidecar_rules()
    }

    fn solver(&self) -> Result<&dyn Solver> {
        need_reference(self.reference.as_ref(), &self.folder).map(|_| self as _)
    }

    fn limits(&self) -> Limits {
        self.settings.limits.limits()
    }

    fn missing_language(&self, options: &Options) -> Result<Option<String>> {
        let others = [
            self.generator.as_ref().map(|it| &it.program),
            self.checker.as_ref().map(|it| &it.program),
        ];
        let programs =
            self.reference.iter().chain(&self.validator).chain(others.into_iter().flatten());
        programs.map(|program| program.missing(options)).find_map(Result::transpose).transpose()
    }

    fn files_with_cases<'a>(&self, folder: &'a CaseFolder) -> Vec<&'a CaseFile> {
        folder.all_files().filter(|file| self.store.holds(file)).collect()
    }

    fn read_cases(&self, file: &CaseFile, options: &Options) -> Result<Vec<TestCase<Case>>> {
        self.read(file, options)
    }

    fn vet_stored(&self, stored: &[&Case]) -> Result<()> {
        let has = |result| stored.iter().any(|case| case.is_yes() == result);
        let is_silent = |case: &&Case| case.result.as_deref() == Some(&"".into());
        let cause = match self.way() {
            Compare::Quine => return Ok(()),
            Compare::Decision if !(has(true) && has(false)) => {
                "a decision needs a stored case for yes and one for no, to tell an answer's two values"
            }
            _ if stored.iter().all(is_silent) => {
                "every expected result is empty, so a program that does nothing would pass"
            }
            _ => return Ok(()),
        };
        Err(Error::new(cause).in_file(&self.folder))
    }

    fn generated_groups(&self) -> Vec<&'static str> {
        Vec::from_iter(
            (self.generator.is_some() || self.generates_from_domain()).then_some("generated"),
        )
    }

    fn generate(&self, _: &str, plan: &Plan<'_>) -> Result<Vec<TestCase<Case>>> {
        let (options, budget) = (plan.options, self.budget(plan));
        let make = || {
            let mut all = Vec::new();
            if self.generates_from_domain() {
                all = self.domain_cases(budget, options.seed, options)?;
            }
            if let Some(generator) = &self.generator {
                all.extend(self.generator_cases(generator, options)?);
            }
            match all.is_empty() {
                true => Err(Error::new("the validator refuses every input that was generated")),
                false => Ok(all),
            }
        };
        let cases = self.generated.get_or_make(&(options.seed, options.deep, budget.whole), make);
        cases.map_err(|error| error.in_file(&self.folder))
    }

    fn inputs_alone(&self, plan: &Plan<'_>) -> Result<Vec<Case>> {
        if self.reference.is_some() {
            return Ok(Vec::new());
        }
        let all = self.domain_cases(self.budget(plan), plan.options.seed, plan.options)?;
        Ok(all.into_iter().map(|posed| posed.case).collect())
    }

    fn probes(&self, stored: &[&Case], options: &Options) -> Result<Vec<Case>> {
        self.choose_probes(stored, options)
    }

    fn question(&self, cases: &[&Case], options: &Options) -> Result<Question> {
        let (way, learnt) = (self.way(), self.learnt());
        let examples =
            cases.iter().take(MOST_EXAMPLES).map(|case| case.arguments.to_vec()).collect();
        let has_fixed_order = self.settings.argument_order == Some(ArgumentOrder::Fixed);
        let is_decision = way == Compare::Decision && self.settings.defaults()?.infers();
        let results: Vec<&Value> = cases.iter().filter_map(|case| case.result.as_deref()).collect();
        Ok(Question {
            result: match way {
                _ if is_decision => Type::Any,
                Compare::Quine | Compare::Lines | Compare::AsciiArt => Type::Str,
                // Generated probes may have results of a wider type than the stored cases.
                _ if self.reference.is_some() => Type::common(&results),
                _ => learnt.result.clone(),
            },
            is_decision,
            sequence: (way == Compare::Sequence)
                .then(|| self.sequence(cases, options))
                .transpose()?,
            is_quine: way == Compare::Quine,
            kinds: self.settings.kinds.clone(),
            ..Question::new(Shape::Values { has_fixed_order }, examples)
        })
    }

    fn arguments(&self, case: &Case) -> Vec<Value> {
        case.arguments.to_vec()
    }

    fn reading(
        &self,
        setting: &Setting<'_>,
        delivery: &Delivery,
        seen: &[(&Case, &Reply)],
    ) -> Result<Reading> {
        self.work_out(setting, delivery, seen)
    }

    fn lacking_cases(&self, cases: &[&Case], reading: &Reading, rank: usize) -> Option<String> {
        match &reading.way {
            Way::Quine { unguarded } => unguarded.as_ref().map(|language| {
                format!("it prints its source, but may have read it; that is checked only when the entry of {language} has a `comment`")
            }),
            Way::Decision { is_plain, .. } => {
                let yeses = cases.iter().filter(|case| case.is_yes()).count();
                evidence::for_a_decision(yeses, cases.len() - yeses, *is_plain, !reading.is_stated, rank)
            }
            // With no input there is only one case, and nothing can be added.
            Way::Values { .. } if reading.is_stated || cases[0].arguments.is_empty() => None,
            Way::Values { .. } => evidence::for_values(&cases.iter().map(|it| format!("{:?}", it.result)).collect::<Vec<_>>()),
        }
    }

    fn prepare_to_mark(&self, seen: &[(&Case, &Reply)], reading: &Reading, options: &Options) {
        if let (Some(checker), Way::Values { notation, .. }) = (&self.checker, &reading.way) {
            let values = seen.iter().map(|(case, reply)| (case, notation.read(reply)));
            let claims = values
                .filter(|it| notation.is_well_formed(&it.1))
                .filter_map(|(case, it)| case.claim(it, Some(&reading.source)));
            checker.prepare(&claims.collect::<Vec<_>>(), options);
        }
    }

    fn fault(
        &self,
        case: &Case,
        reading: &Reading,
        reply: &Reply,
        options: &Options,
    ) -> Result<Option<String>> {
        self.fault_in(case, reading, reply, options)
    }

    fn agree(&self, case: &Case, both: [(&Reading, &Reply); 2], options: &Options) -> Result<bool> {
        let is_right =
            |(reading, reply)| self.fault_in(case, reading, reply, options).map(|it| it.is_none());
        if case.result.is_some() && is_right(both[0])? && is_right(both[1])? {
            return Ok(true);
        }
        let [a, b] = both.map(|(reading, reply)| match &reading.way {
            Way::Decision { decision, .. } => {
                decision.meaning(reply).map_or(Value::Null, Value::Bool)
            }
            Way::Quine { .. } => reply.value.clone(),
            Way::Values { notation, sequence } => {
                match self.given(case, notation, *sequence, reply) {
                    Value::List(mut terms) if sequence.is_some_and(|it| it.lists_terms()) => {
                        terms.pop().unwrap_or(Value::Null)
                    }
                    value => value,
                }
            }
        });
        let mut comparison = self.learnt().comparison.clone();
        comparison.equality.has_floats = true;
        let is_same = |a, b| comparison.value_fault(a, b, &Default::default()).is_none();
        Ok(a == b || is_same(&a, &b) && is_same(&b, &a))
    }

    fn expected(&self, case: &Case, reading: &Reading) -> String {
        match &reading.way {
            Way::Quine { .. } => reading.source.clone(),
            _ if case.result.is_none() => "(a result, which no reference gives)".to_owned(),
            Way::Decision { decision, .. } => decision.expected(case.is_yes()),
            Way::Values { notation, sequence } => self
                .expected_value(case, *sequence)
                .map(|it| notation.write(&it))
                .unwrap_or_default(),
        }
    }

    fn actual(&self, reading: &Reading, reply: &Reply) -> String {
        match &reading.way {
            Way::Values { notation, .. } => notation.show_reply(reply),
            _ => reply.text.clone(),
        }
    }

    fn explain(&self, case: &Case) -> String {
        match self.way() {
            Compare::Quine => "A quine's output is its own source.".to_owned(),
            _ if case.result.is_none() => String::new(),
            _ => format!("The expected result is from {}.", case.authority),
        }
    }

    fn show(&self, case: &Case) -> String {
        written(&case.arguments)
    }

    fn case_from(&self, shown: &str, options: &Options) -> Option<Case> {
        self.solve_one(shown, options).ok()
    }

    fn smaller<'a>(
        &'a self,
        case: &'a Case,
        options: &'a Options,
    ) -> Box<dyn Iterator<Item = Case> + 'a> {
        let at_once = shrinking_lot(self.shrinks_cheaply());
        let mut inputs = self.inputs.iter().flat_map(|inputs| inputs.smaller(&case.arguments));
        let next_lot = move || {
            let lot: Vec<Vec<Value>> = inputs.by_ref().take(at_once).collect();
            // Shrinking is a courtesy, so an input that the programs cannot handle is passed over.
            (!lot.is_empty()).then(|| self.solve_all(lot, options).unwrap_or_default())
        };
        Box::new(std::iter::from_fn(next_lot).flatten().flatten())
    }

    fn shrinks_cheaply(&self) -> bool {
        self.reference.iter().chain(&self.validator).all(Program::is_cheap)
    }

    fn case_files(&self, case: &Case, stem: &str) -> Vec<(String, String)> {
        let result = case.result.as_ref().filter(|_| !case.is_stored);
        let line = |result| format!("{} -> {result}\n", written(&case.arguments));
        Vec::from_iter(result.map(|result| (format!("{stem}.cases"), line(result))))
    }
}
