//! Makes code runnable: checked or compiled once, then run contained.

mod build;
mod cache;
#[cfg(all(test, target_os = "linux"))]
mod fork_tests;
mod function;
mod launcher;
mod program;
mod recipe;
mod resident;
#[cfg(all(test, target_os = "linux"))]
mod resident_tests;
mod runnable;

use std::path::PathBuf;
use std::sync::Arc;

use super::glue::Compiled;
use super::{Commands, Protocol, built_in};
use crate::sandbox::JobFile;
use crate::support::Result;
use crate::support::files::text;
use function::Function;
use launcher::{Launcher, plain_file};
use program::Program;
pub(crate) use recipe::{InputFormat, Kind, Recipe, Signature};
use resident::Resident;
pub(crate) use runnable::{Ending, Input, Parameters, Returned, Run, Runnable};

pub(crate) enum Prepared {
    Ready(Arc<dyn Runnable>),
    /// What the compiler, or the interpreter's syntax check, said.
    CompileError(String),
}

pub(crate) fn prepare(recipe: &Recipe<'_>) -> Result<Prepared> {
    let language = recipe.language;
    let commands = match recipe.kind {
        Kind::Program => language.program(recipe.flags, &String::from_utf8_lossy(&recipe.code)),
        Kind::Function => language.function.clone().unwrap_or_default(),
    };
    let mut launcher = Launcher::new(recipe)?;
    launcher.files.extend(wrapper_files(&language.id, &commands)?);
    launcher.files.extend(recipe.companions.iter().cloned());
    if commands.typed {
        let lines: String = recipe.signatures.iter().map(|it| format!("{it}\n")).collect();
        launcher.files.push(plain_file("signatures.txt", lines));
    }
    // Code that was posted years ago may need another version.
    let refused = |complaint| match language.with_version() {
        Some(version) => Prepared::CompileError(format!("{complaint}\n(This is {version}.)")),
        None => Prepared::CompileError(complaint),
    };
    let launcher = match build::build(launcher, &commands, recipe)? {
        Ok(launcher) => launcher,
        Err(complaint) => return Ok(refused(complaint)),
    };
    let (truth, start_up) = (language.truth(), language.start_up());
    let function = |launcher, run, protocol| Function {
        launcher,
        run,
        protocol,
        name: recipe.function.map(str::to_owned),
        truth: truth.clone(),
        start_up,
        parameters: Parameters::default(),
    };
    if recipe.kind == Kind::Function {
        let protocol = commands.protocol.unwrap_or(Protocol::OneInput);
        let loaded = function(launcher, commands.run, protocol).load()?;
        return Ok(loaded.map_or_else(refused, |it| Prepared::Ready(Arc::new(it))));
    }
    let host = (recipe.is_the_challenges && !commands.resident.is_off())
        .then(|| function(launcher.clone(), commands.resident.clone(), Protocol::Typed));
    let program = Program::new(launcher, commands, truth, start_up);
    Ok(Prepared::Ready(match host {
        Some(host) => Arc::new(Resident::new(host, program)),
        None => Arc::new(program),
    }))
}

fn wrapper_files(language: &str, commands: &Commands) -> Result<Vec<JobFile>> {
    let read = |path: &PathBuf| {
        let bytes = match built_in::file(language, path) {
            Some(built_in) => built_in.to_vec(),
            None => text::read_bytes(path)?,
        };
        Ok(plain_file(path.file_name().unwrap_or_default(), bytes))
    };
    commands.files.iter().map(read).collect()
}
