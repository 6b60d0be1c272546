//! The built-in languages, with the user's and then the contest's file laid over them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use toml::{Table, Value};

use super::{Language, built_in, shebang};
use crate::support::files::TomlFile;
use crate::support::{Result, folders};

const FILE_NAME: &str = "languages.toml";

/// The languages of the first release. A file written for it may define any other for itself.
const FIRST_RELEASE: &str = "05ab1e awk bash c cpp dc java javascript jelly jq lua octave perl php \
                             python2 python3 ruby rust sed tcl vyxal";

#[derive(Debug)]
pub(crate) struct Languages(Vec<Language>);

impl Languages {
    /// Reads the files once for each contest folder.
    pub(crate) fn load(root: Option<&Path>) -> Result<Arc<Self>> {
        static LOADED: Mutex<Vec<(Option<PathBuf>, Arc<Languages>)>> = Mutex::new(Vec::new());
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        let key = root.map(Path::to_owned);
        if let Some((_, languages)) = loaded.iter().find(|(folder, _)| *folder == key) {
            return Ok(Arc::clone(languages));
        }
        let languages = Arc::new(Self::read([folders::config(), key.clone()].iter().flatten())?);
        loaded.push((key, Arc::clone(&languages)));
        Ok(languages)
    }

    /// The built-in languages, and those of the languages file in each folder that has one.
    pub(crate) fn read(folders: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let files = folders.into_iter().map(|folder| folder.as_ref().join(FILE_NAME));
        let files: Vec<PathBuf> = files.filter(|path| path.symlink_metadata().is_ok()).collect();
        let entries = if files.is_empty() { built_in::entries() } else { merged_entries(&files)? };
        let languages = entries.into_iter().map(|(id, entry)| {
            let mut language: Language = entry.parse()?;
            if language.name.is_empty() {
                language.name.clone_from(&id);
            }
            language.id = id;
            Ok(language)
        });
        languages.collect::<Result<_>>().map(Self)
    }

    pub(crate) fn all(&self) -> &[Language] {
        &self.0
    }

    /// By id, display name, or the id that Try It Online or Attempt This Online uses.
    pub(crate) fn by_alias(&self, alias: &str) -> Option<&Language> {
        let is = |name: &String| name.eq_ignore_ascii_case(alias.trim());
        let by_other_name =
            |language: &&Language| is(&language.name) || language.aliases.iter().any(is);
        self.0
            .iter()
            .find(|language| is(&language.id))
            .or_else(|| self.0.iter().find(by_other_name))
    }

    pub(crate) fn by_extension(&self, extension: &str) -> Option<&Language> {
        let find = |wanted: &str| {
            self.0.iter().find(|language| language.extensions.iter().any(|own| own == wanted))
        };
        find(extension).or_else(|| find(&extension.to_lowercase()))
    }

    /// By the extension, or by the `#!` line where the extension is shared, unknown or absent.
    pub(crate) fn of_file(&self, path: &Path) -> Option<&Language> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let owner = self.by_extension(&extension);
        let may_claim = |language: &&Language| {
            owner.is_none_or(|owner| owner.id == language.id)
                || language.shared_extensions.iter().any(|it| it.eq_ignore_ascii_case(&extension))
        };
        let claimant = shebang::interpreter(path).and_then(|program| {
            let name = program.file_name()?.to_str()?;
            // A bare `python` does not say which.
            let is_owners = owner.is_some_and(|it| it.id.trim_end_matches(is_in_a_version) == name);
            if is_owners { owner } else { self.by_interpreter(name) }
        });
        claimant.filter(may_claim).or(owner)
    }

    /// Drops as little of the version as it can: `python2.6` is `python2`, and `lua5.1` is `lua`.
    fn by_interpreter(&self, program: &str) -> Option<&Language> {
        let shortest = program.trim_end_matches(is_in_a_version).len();
        (shortest..=program.len()).rev().map(|length| &program[..length]).find_map(|name| {
            let is_it = |command: &String| !name.is_empty() && Path::new(command).ends_with(name);
            let by_command = || self.0.iter().find(|language| language.commands.iter().any(is_it));
            self.by_alias(name).or_else(by_command)
        })
    }
}

fn is_in_a_version(c: char) -> bool {
    c.is_ascii_digit() || matches!(c, '.' | '-')
}

fn merged_entries(files: &[PathBuf]) -> Result<Vec<(String, TomlFile)>> {
    let mut merged = Table::new();
    for (id, entry) in built_in::entries() {
        merged.insert(id, entry.parse()?);
    }
    let is_newer = |id: &&String| !FIRST_RELEASE.split(' ').any(|first| first == *id);
    let mut replaceable: Vec<String> = merged.keys().filter(is_newer).cloned().collect();
    for path in files {
        let folder = path.parent().unwrap_or(path);
        lay_over(&mut merged, &mut replaceable, &TomlFile::read(path)?, folder)?;
    }
    Ok(merged.into_iter().map(|(id, entry)| (id, as_file(&entry))).collect())
}

/// Reading a [`Language`] from a [`Value`] instead would compile its large reader a second time.
fn as_file(entry: &Value) -> TomlFile {
    TomlFile::new(FILE_NAME, entry.as_table().map(Table::to_string).unwrap_or_default())
}

fn lay_over(
    merged: &mut Table,
    replaceable: &mut Vec<String>,
    file: &TomlFile,
    folder: &Path,
) -> Result<()> {
    // Typed first, for errors that point at a line.
    let typed: HashMap<String, Language> = file.parse()?;
    let folder = std::path::absolute(folder.join(".")).unwrap_or_else(|_| folder.to_owned());
    for (id, mut entry) in file.parse::<Table>()? {
        if let Some(dotted) = typed[&id].extensions.iter().find(|own| own.starts_with('.')) {
            let cause = format!("write the extension `{dotted}` without its dot");
            return Err(file.error_at(&[&id, "extensions"], cause));
        }
        if typed[&id].source.as_ref().is_some_and(|name| name.is_empty() || name.contains('/')) {
            return Err(file.error_at(&[&id, "source"], "`source` is a plain file name"));
        }
        anchor_paths(&mut entry, &folder);
        give_up_extensions(merged, &typed[&id].extensions);
        let whole = merged.entry(&id).or_insert_with(|| Table::new().into());
        let is_whole = ["commands", "extensions"].iter().all(|key| entry.get(key).is_some());
        if let Value::Table(built_in) = whole
            && is_whole
            && replaceable.contains(&id)
        {
            built_in.retain(|key, _| matches!(key, "name" | "aliases" | "links"));
        }
        replaceable.retain(|other| *other != id);
        drop_replaced(whole, &entry);
        keep_needed_files(whole, &mut entry);
        merge(whole, entry);
        if let Some(cause) = as_file(whole).parse().ok().as_ref().and_then(gap_in) {
            return Err(file.error_at(&[&id], format!("`{id}` {cause}")));
        }
    }
    Ok(())
}

fn gap_in(language: &Language) -> Option<&'static str> {
    if language.commands.is_empty() {
        Some("needs `commands`: the names or paths of its interpreter or compiler")
    } else if language.program(&[], "").run.is_off() {
        Some("needs a command in `run`")
    } else if language.function.as_ref().is_some_and(|function| function.run.is_off()) {
        Some("needs a command in `function.run`")
    } else {
        None
    }
}

/// What describes the built-in wrapper or command does not hold for one that replaces it.
fn drop_replaced(under: &mut Value, over: &Value) {
    let Value::Table(under) = under else { return };
    if ["run", "compile"].iter().any(|key| over.get(key).is_some()) {
        under.remove("variants");
    }
    if ["run", "compile", "files"].iter().any(|key| over.get(key).is_some()) {
        under.remove("fork_server");
        under.remove("resident");
    }
    if over.get("function").is_some_and(|function| function.get("files").is_some())
        && let Some(Value::Table(function)) = under.get_mut("function")
    {
        for key in ["protocol", "curries", "mutates", "typed", "modes"] {
            function.remove(key);
        }
    }
}

/// A command that is not replaced still needs those of its files that are not.
fn keep_needed_files(under: &Value, over: &mut Value) {
    if let (Some(under), Some(over)) = (under.get("function"), over.get_mut("function")) {
        keep_needed_files(under, over);
    }
    if over.get("run").is_none()
        && let (Some(Value::Array(old)), Some(Value::Array(new))) =
            (under.get("files"), over.get_mut("files"))
    {
        let name = |path: &Value| Some(Path::new(path.as_str()?).file_name()?.to_owned());
        let replaced: Vec<_> = new.iter().map(name).collect();
        new.extend(old.iter().filter(|file| !replaced.contains(&name(file))).cloned());
    }
}

fn merge(under: &mut Value, over: Value) {
    match (under, over) {
        (Value::Table(under), Value::Table(over)) => {
            for (key, value) in over {
                merge(under.entry(key).or_insert(Value::Boolean(false)), value);
            }
        }
        (under, over) => *under = over,
    }
}

/// An extension belongs to the last language that claims it. The others share it.
fn give_up_extensions(merged: &mut Table, claimed: &[String]) {
    for (_, entry) in merged.iter_mut() {
        let Value::Table(entry) = entry else { continue };
        let Some(Value::Array(extensions)) = entry.get_mut("extensions") else { continue };
        let is_claimed = |own: &mut Value| claimed.iter().any(|it| own.as_str() == Some(it));
        let lost: Vec<Value> = extensions.extract_if(.., is_claimed).collect();
        if let Value::Array(shared) =
            entry.entry("shared_extensions").or_insert(Value::Array(vec![]))
        {
            shared.extend(lost);
        }
    }
}

/// Paths start at the languages file's folder, or with `~/` at the home folder.
fn anchor_paths(entry: &mut Value, folder: &Path) {
    let Value::Table(entry) = entry else { return };
    for (key, value) in entry.iter_mut() {
        match (key.as_str(), value) {
            ("function", function) => anchor_paths(function, folder),
            ("variants", Value::Array(all)) => {
                all.iter_mut().for_each(|it| anchor_paths(it, folder))
            }
            ("commands" | "files" | "readable", Value::Array(paths)) => {
                for path in paths {
                    let Value::String(path) = path else { continue };
                    if key != "commands" || path.contains('/') {
                        *path = anchored(path, folder).to_string_lossy().into_owned();
                    }
                }
            }
            _ => {}
        }
    }
}

fn anchored(path: &str, folder: &Path) -> PathBuf {
    match (path.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => folder.join(path).components().collect(),
    }
}

#[cfg(test)]
mod tests;
