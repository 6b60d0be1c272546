//! The cases in the folder: inline in `challenge.toml`, and in `.in` files with their outputs.

use std::collections::{BTreeMap, HashMap};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::OnceLock;

use super::case::{Case, as_lines, as_one_line_or_more};
use super::oracle::{Oracle, claim};
use crate::challenges::declared::check_output_size;
use crate::challenges::declared::settings::{FILE_NAME, InlineCase, Settings};
use crate::judge::case_challenge::{TestCase, Tier};
use crate::judge::{CaseFile, CaseFolder, Options};
use crate::support::files::{TomlFile, text};
use crate::support::{Error, Result, parallel};

/// By the name of the file that stands for them in trials.
pub(super) struct Store(BTreeMap<String, Shelf>);

struct Shelf {
    file: CaseFile,
    contents: Contents,
    /// A file's own trial and the answers' trials share one check of it.
    checked: OnceLock<Result<Vec<TestCase<Case>>>>,
}

enum Contents {
    Inline { cases: Vec<InlineCase>, source: TomlFile },
    Input { outputs: Vec<CaseFile> },
    OutputAlone,
}

/// A case as it was written, before any check.
struct Draft<'a> {
    input: String,
    outputs: Option<Vec<String>>,
    origin: String,
    input_at: (&'a CaseFile, usize),
    output_at: (&'a CaseFile, usize),
}

impl Store {
    pub(super) fn new(settings: &Settings, folder: &CaseFolder) -> Self {
        let mut by_stem: HashMap<&str, (Vec<&CaseFile>, Vec<CaseFile>)> = HashMap::new();
        for file in folder.data_files() {
            let Some((stem, extension)) = file.name.rsplit_once('.') else { continue };
            match extension.to_ascii_lowercase().as_str() {
                "in" => by_stem.entry(stem).or_default().0.push(file),
                "out" | "ans" => by_stem.entry(stem).or_default().1.push(file.clone()),
                _ => {}
            }
        }
        let mut shelves = BTreeMap::new();
        let mut add = |file: &CaseFile, contents| {
            let shelf = Shelf { file: file.clone(), contents, checked: OnceLock::new() };
            shelves.insert(file.name.clone(), shelf);
        };
        for (inputs, outputs) in by_stem.into_values() {
            if inputs.is_empty() {
                add(&outputs[0], Contents::OutputAlone);
            }
            inputs.iter().for_each(|file| add(file, Contents::Input { outputs: outputs.clone() }));
        }
        if let Some(file) = folder.get(FILE_NAME).filter(|_| !settings.cases.is_empty()) {
            add(
                file,
                Contents::Inline { cases: settings.cases.clone(), source: settings.file.clone() },
            );
        }
        Self(shelves)
    }

    pub(super) fn holds(&self, file: &CaseFile) -> bool {
        self.0.contains_key(&file.name)
    }

    /// The cases of a file that the store holds.
    pub(super) fn read(
        &self,
        file: &CaseFile,
        oracle: &Oracle,
        options: &Options,
    ) -> Result<Vec<TestCase<Case>>> {
        let shelf = &self.0[&file.name];
        let check = || shelf.check(oracle, options).map_err(|error| error.in_file(&file.path));
        shelf.checked.get_or_init(check).clone()
    }

    /// Puts every file's questions to the challenge's programs at once. They remember what they
    /// said, and any failure comes back with its place when that file is read.
    pub(super) fn prepare(&self, oracle: &Oracle, options: &Options) {
        if oracle.programs().next().is_none() {
            return;
        }
        let drafts: Vec<Draft<'_>> =
            self.0.values().flat_map(|it| it.drafts(oracle)).flatten().collect();
        let inputs: Vec<&str> = drafts.iter().map(|draft| draft.input.as_str()).collect();
        let solved = oracle.solve(&inputs, options).unwrap_or_default();
        let Some(checker) = &oracle.checker else { return };
        let mut claims = Vec::new();
        for (draft, solved) in drafts.iter().zip(&solved) {
            let solved = solved.iter().flatten().flat_map(|case| case.outputs.iter());
            let mut all: Vec<&String> = draft.outputs.iter().flatten().chain(solved).collect();
            all.dedup();
            let pairs = all.iter().flat_map(|right| all.iter().map(move |tried| (right, tried)));
            claims.extend(pairs.map(|(right, tried)| claim(&draft.input, right, tried, None)));
        }
        checker.prepare(&claims, options);
    }

    pub(super) fn missing_outputs(
        &self,
        oracle: &Oracle,
        options: &Options,
    ) -> Vec<Result<(PathBuf, String)>> {
        let lacks_output = |shelf: &&Shelf| matches!(&shelf.contents, Contents::Input { outputs } if outputs.is_empty());
        let lacking: Vec<&Shelf> = self.0.values().filter(lacks_output).collect();
        let solve = |shelf: &Shelf| {
            let case = self.read(&shelf.file, oracle, options)?.swap_remove(0).case;
            Ok((shelf.file.path.with_extension("out"), as_lines(&oracle.written(&case.outputs))))
        };
        let mut all = Vec::new();
        let work = |shelf| ControlFlow::Continue(solve(shelf));
        parallel::in_order(lacking.into_iter(), work, |solved| {
            all.push(solved);
            ControlFlow::<()>::Continue(())
        });
        all
    }
}

impl Shelf {
    fn drafts(&self, oracle: &Oracle) -> Result<Vec<Draft<'_>>> {
        Ok(match &self.contents {
            Contents::Inline { cases, source } => {
                inline_drafts(&self.file, cases, source.lines_of_items("cases")?, oracle)
            }
            Contents::Input { outputs } => vec![file_draft(&self.file, outputs, oracle)?],
            Contents::OutputAlone => {
                let input = self.file.path.with_extension("in");
                let cause = format!("this output has no input: {} is missing", input.display());
                return Err(Error::new(cause).at_line(1));
            }
        })
    }

    fn check(&self, oracle: &Oracle, options: &Options) -> Result<Vec<TestCase<Case>>> {
        let drafts = self.drafts(oracle)?;
        let inputs: Vec<&str> = drafts.iter().map(|draft| draft.input.as_str()).collect();
        let solved = oracle.solve(&inputs, options)?;
        drafts.into_iter().zip(solved).map(|(draft, it)| draft.check(it, oracle, options)).collect()
    }
}

fn inline_drafts<'a>(
    file: &'a CaseFile,
    cases: &[InlineCase],
    lines: Vec<usize>,
    oracle: &Oracle,
) -> Vec<Draft<'a>> {
    let draft = |(InlineCase { input, output }, line): (&InlineCase, usize)| {
        let outputs =
            output.as_ref().map(|each| each.0.iter().flat_map(|it| oracle.outputs_in(it)));
        Draft {
            input: input.as_ref().map(|text| as_one_line_or_more(&text.0)).unwrap_or_default(),
            outputs: outputs.map(Iterator::collect),
            origin: format!("{}:{line}", file.name),
            input_at: (file, line),
            output_at: (file, line),
        }
    };
    cases.iter().zip(lines).map(draft).collect()
}

fn file_draft<'a>(
    input: &'a CaseFile,
    output_files: &'a [CaseFile],
    oracle: &Oracle,
) -> Result<Draft<'a>> {
    let mut outputs = None;
    for file in output_files {
        let read = oracle.outputs_in(&exact_text(file)?);
        if *outputs.get_or_insert_with(|| read.clone()) != read {
            let cause = format!("this differs from {}, for the same input", output_files[0].name);
            return Err(Error::new(cause).in_file(&file.path).with_help("remove the wrong one"));
        }
    }
    Ok(Draft {
        input: as_lines(&exact_text(input)?),
        outputs,
        origin: input.name.clone(),
        input_at: (input, 1),
        output_at: (output_files.first().unwrap_or(input), 1),
    })
}

/// A lone carriage return may be part of a case.
fn exact_text(file: &CaseFile) -> Result<String> {
    text::decode_keeping_cr(&file.bytes()?).map_err(|error| error.in_file(&file.path))
}

impl Draft<'_> {
    fn check(
        self,
        solved: Result<Option<Case>>,
        oracle: &Oracle,
        options: &Options,
    ) -> Result<TestCase<Case>> {
        let place =
            |error: Error, (file, line): (&CaseFile, _)| error.in_file(&file.path).at_line(line);
        let case = match (self.outputs, solved.map_err(|error| place(error, self.input_at))?) {
            (Some(outputs), solved) => {
                let (input, authority) = (self.input.into(), self.output_at.0.name.as_str().into());
                let case = Case { input, outputs: outputs.into(), authority, is_stored: true };
                let confirmed = oracle.confirm(&case, solved.as_ref(), options);
                confirmed.map_err(|error| place(error, self.output_at))?;
                case
            }
            (None, Some(solved)) => Case { is_stored: true, ..solved },
            (None, None) => {
                let error = Error::new("this case has no output, and there is no reference")
                    .with_help("give it a .out file or an `output`, or name a `reference`");
                return Err(place(error, self.input_at));
            }
        };
        let shortest = case.outputs.iter().map(String::len).min().unwrap_or(0);
        check_output_size(shortest, oracle.output_limit)
            .map_err(|error| place(error, self.output_at))?;
        Ok(TestCase { case, origin: self.origin, tier: Tier::Required })
    }
}
