//! Times `cargo test` from nothing built, beside another checkout of golfcheck.
//!
//! `cargo bench --bench first_verdict -- OTHER`. It takes about ten minutes on two cores.

mod support;

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use support::{arguments, checkout, measure};

/// The seconds that have passed by the end of each Cargo command, with a new folder for the build.
fn from_nothing<const N: usize>(root: &Path, commands: [&str; N]) -> io::Result<[f64; N]> {
    let fetched = Command::new("cargo").args(["fetch", "-q"]).current_dir(root).status()?;
    assert!(fetched.success(), "cannot fetch the dependencies of {}", root.display());
    let (target, mut total, mut times) = (tempfile::tempdir()?, 0.0, [0.0; N]);
    for (command, time) in commands.into_iter().zip(&mut times) {
        let mut cargo = Command::new("cargo");
        cargo.args(command.split(' ')).current_dir(root).stderr(Stdio::null());
        let run = measure(cargo.env("CARGO_TARGET_DIR", target.path()))?;
        assert_eq!(run.status, Some(0), "`cargo {command}` in {}\n{}", root.display(), run.stdout);
        total += run.seconds;
        *time = total;
    }
    Ok(times)
}

fn main() -> io::Result<()> {
    let [other] = &arguments()[..] else {
        return Err(io::Error::other("name the folder of another checkout"));
    };
    let [judge] = from_nothing(&checkout(""), ["test --test trials --no-run"])?;
    let [their_build, their_run] = from_nothing(other.as_ref(), ["test --no-run", "test"])?;
    let [build, run] = from_nothing(&checkout(""), ["test --no-run", "test"])?;
    for (what, ours, theirs) in [
        ("building the trials, beside building all tests", judge, their_build),
        ("building all tests", build, their_build),
        ("building and running all tests", run, their_run),
    ] {
        println!("{what}: {ours:.0} s and {theirs:.0} s ({:.0}%)", 100.0 * ours / theirs);
    }
    Ok(())
}
