//! What a challenge is, and how an answer is judged case by case: pose, run, compare, shrink.

pub(crate) mod against;
mod calibrate;
pub(crate) mod case_challenge;
mod case_folder;
mod case_judge;
mod case_runner;
mod challenge;

mod diagnose;
mod erased;
mod evidence;
mod fit;
mod group;

mod loaded;
mod open;
pub(crate) mod options;
mod repeat;
pub(crate) mod report;
pub(crate) mod score;
mod search;
mod session;

pub(crate) use case_folder::{CaseFile, CaseFolder};
pub(crate) use case_judge::CaseJudge;
pub(crate) use challenge::{AnswerForm, Challenge, Solved, Solver};
pub(crate) use evidence::over;
pub(crate) use loaded::missing_protections;
pub(crate) use options::{Options, Progress};
