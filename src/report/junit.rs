//! Trials as JUnit XML, with a suite for each challenge.

use std::time::Duration;

use serde_json::{Value, json};

use super::{plain, template, trial, uncounted};
use crate::answer::Verdict;
use crate::contest::{Outcome, Status, Trial};
use crate::judge::Options;
use crate::support::{Result, escape};

#[derive(Default)]
pub(crate) struct Junit(Vec<Case>);

struct Case {
    challenge: String,
    time: Duration,
    view: Value,
}

impl Junit {
    pub(crate) fn add(
        &mut self,
        trial: &Trial,
        outcome: &Outcome,
        time: Duration,
        options: &Options,
    ) {
        let challenge = escape::line(&trial.challenge);
        // Jenkins and its like read this as a Java class, and group by what precedes its last dot.
        let class = [&challenge, &escape::line(&trial.solution)].map(|it| it.replace('.', "_"));
        let uncounted = match outcome {
            Outcome::Judged { report, .. } => uncounted::in_brief(&report.score),
            _ => None,
        };
        let view = json!({
            "name": escape::line(&trial.name()),
            "class": class.join("."),
            "time": seconds(time),
            "problem": problem(trial, outcome, options),
            "note": uncounted.map(|code| escape::line(&format!("uncounted {code}"))),
        });
        self.0.push(Case { challenge, time, view });
    }

    pub(crate) fn into_xml(self) -> Result<String> {
        let suite = |cases: &[Case]| {
            let mut suite = counts(cases);
            suite["name"] = cases[0].challenge.as_str().into();
            suite["time"] = seconds(cases.iter().map(|case| case.time).sum()).into();
            suite["cases"] = cases.iter().map(|case| case.view.clone()).collect();
            suite
        };
        let suites: Value = self.0.chunk_by(|a, b| a.challenge == b.challenge).map(suite).collect();
        let view = json!({ "all": counts(&self.0), "suites": suites });
        template::render(&[("junit.xml", include_str!("junit.xml"))], view)
    }
}

fn seconds(time: Duration) -> String {
    format!("{:.3}", time.as_secs_f64())
}

fn counts(cases: &[Case]) -> Value {
    let count = |tag: &str| cases.iter().filter(|case| case.view["problem"]["tag"] == tag).count();
    json!({
        "tests": cases.len(),
        "skipped": count("skipped"),
        "failures": count("failure"),
        "errors": count("error"),
    })
}

/// The element that says why a trial did not pass, or null.
fn problem(trial: &Trial, outcome: &Outcome, options: &Options) -> Value {
    let tag = match outcome.status() {
        Status::Passed => return Value::Null,
        Status::Skipped => {
            let reason = escape::line(trial.skip_reason.as_deref().unwrap_or_default());
            return json!({ "tag": "skipped", "message": reason, "type": null, "text": null });
        }
        Status::Failed => "failure",
        Status::NoVerdict | Status::Malformed => "error",
    };
    let complaint = escape::lines(&plain(&trial::complaint(outcome, options)));
    let (mut message, mut verdict) = (complaint.lines().next().unwrap_or_default(), None);
    if let Outcome::Judged { report, expect, .. } = outcome {
        verdict = Some(report.verdict.name());
        if let (Some(failure), Verdict::Pass) = (&report.failure, expect) {
            message = &failure.summary;
        }
    }
    json!({ "tag": tag, "message": escape::line(message), "type": verdict, "text": complaint })
}
