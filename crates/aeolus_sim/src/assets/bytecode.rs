//! Luau source to bytecode.

use aeolus_level::{Problem, ScriptFile, luau};
use mlua::chunk::Compiler;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

/// The global that every `for ... in` goes through; see `ordered.luau`.
const ITERATE: &str = " __iterate(";

/// The built-in scripts by name, each compiled when it is first needed.
static BUILT_IN: Mutex<BTreeMap<String, Option<Bytecode>>> = Mutex::new(BTreeMap::new());

/// The text of each of the game's own that last compiled, by its file. Every level has them all, and most saves change one.
static LAST_COMPILED: Mutex<BTreeMap<String, (String, Bytecode)>> = Mutex::new(BTreeMap::new());

type Bytecode = Arc<[u8]>;

#[derive(Clone)]
enum Code {
    /// `None` if no version of it has compiled.
    Own(Option<Bytecode>),
    /// Its text.
    BuiltIn(Arc<str>),
}

#[derive(Clone)]
struct Compiled {
    file: String,
    code: Code,
}

/// A game's scripts, compiled, by name.
#[derive(Clone, Default)]
pub struct Scripts {
    by_name: BTreeMap<String, Compiled>,
    pub problems: Vec<Problem>,
}

impl Scripts {
    pub fn compile(files: &[ScriptFile]) -> Self {
        let mut scripts = Self::default();
        for script @ ScriptFile { name, file, text, .. } in files {
            let code = if script.is_built_in() {
                Code::BuiltIn(text.as_str().into())
            } else {
                Code::Own(compile_own(script).map_err(|problems| scripts.problems.extend(problems)).ok())
            };
            scripts.by_name.insert(name.clone(), Compiled { file: file.clone(), code });
        }
        scripts
    }

    /// Compiles the built-in ones now, and not in the middle of play.
    pub fn warm_up(&self) {
        for name in self.names() {
            self.bytecode_of(name);
        }
    }

    /// These, with the `older` version of any that no longer compile; and the names of those that differ.
    pub fn over(&self, older: &Self) -> (Self, Vec<String>) {
        let mut merged = self.clone();
        for (name, script) in &mut merged.by_name {
            if let Code::Own(bytecode @ None) = &mut script.code {
                *bytecode = older.bytecode_of(name);
            }
        }
        let has_changed = |name: &&str| merged.bytecode_of(name) != older.bytecode_of(name);
        let changed = merged.names().filter(has_changed).map(str::to_owned).collect();
        (merged, changed)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name.keys().map(String::as_str)
    }

    pub fn file_of(&self, name: &str) -> Option<&String> {
        Some(&self.by_name.get(name)?.file)
    }

    pub fn bytecode_of(&self, name: &str) -> Option<Bytecode> {
        match &self.by_name.get(name)?.code {
            Code::Own(bytecode) => bytecode.clone(),
            Code::BuiltIn(text) => {
                let mut known = BUILT_IN.lock().unwrap_or_else(PoisonError::into_inner);
                known.entry(name.to_owned()).or_insert_with(|| compile(&with_ordered_loops(text)).ok()).clone()
            }
        }
    }
}

/// One of the runtime's own modules, which every return to a checkpoint loads again.
pub fn of_runtime(name: &'static str, text: &str) -> mlua::Result<Bytecode> {
    static RUNTIME: Mutex<BTreeMap<&str, Result<Bytecode, String>>> = Mutex::new(BTreeMap::new());
    let mut known = RUNTIME.lock().unwrap_or_else(PoisonError::into_inner);
    known
        .entry(name)
        .or_insert_with(|| Compiler::new().compile(text).map(Arc::from).map_err(|it| it.to_string()))
        .clone()
        .map_err(mlua::Error::runtime)
}

fn compile_own(script @ ScriptFile { file, text, .. }: &ScriptFile) -> Result<Bytecode, Vec<Problem>> {
    let known = || LAST_COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, bytecode)) = known().get(file).filter(|last| last.0 == *text) {
        return Ok(bytecode.clone());
    }
    if let Some(line) = text.lines().position(|line| line.contains('\0')) {
        // Luau would take it for the end, and run half of the script.
        let message = "this line holds an unseen NUL character; type the line again";
        return Err(vec![Problem::error(file, message).on_line(line as u32 + 1)]);
    }
    let luau = script.luau()?;
    // As written first, so that a message is about the author's own text.
    let compiled = compile(&luau).and_then(|_| compile(&with_ordered_loops(&luau)));
    let bytecode = compiled.map_err(|error| vec![syntax_problem(file, &error)])?;
    known().insert(file.clone(), (text.clone(), bytecode.clone()));
    Ok(bytecode)
}

fn compile(text: &str) -> mlua::Result<Bytecode> {
    // Debug level 2 keeps the names of locals, by which a reload carries them over. The fields
    // of the mutable globals change, so they must not be looked up once when a script is loaded.
    let compiler = Compiler::new().set_debug_level(2).set_mutable_globals([
        "game",
        "world",
        "camera",
        "input",
        "players",
        "conversation",
    ]);
    compiler.compile(text).map(Arc::from)
}

fn syntax_problem(file: &str, error: &mlua::Error) -> Problem {
    let text = if let mlua::Error::SyntaxError { message, .. } = error { message.clone() } else { error.to_string() };
    match text
        .split_once(": ")
        .and_then(|(line, message)| Some((line.trim_start_matches(':').parse::<u32>().ok()?, message)))
    {
        Some((line, message)) => Problem::error(file, message).on_line(line),
        None => Problem::error(file, text),
    }
}

/// Wraps what stands between each `in` and its `do` in a call, on the same lines. Luau walks a table
/// in the order of its keys' addresses, and has no hook to change that. The source is valid Luau.
fn with_ordered_loops(source: &str) -> String {
    // Each `in` that waits for its `do`: how deep in brackets it is, and where it ends.
    let (mut insertions, mut open_loops, mut depth) = (Vec::new(), Vec::new(), 0);
    for token in luau::tokens(source) {
        depth += luau::nesting(&token, source);
        match luau::spelling(&token, source) {
            "in" => open_loops.push((depth, luau::span(&token).end)),
            // An iterator written in place is no table, and may hold a `do` of its own.
            "function" => _ = open_loops.pop_if(|open| open.0 == depth),
            "do" if let Some((_, start)) = open_loops.pop_if(|open| open.0 == depth) => {
                insertions.extend([(start, ITERATE), (luau::span(&token).start, ") ")])
            }
            _ => {}
        }
    }
    insertions.sort_unstable();
    insertions.push((source.len(), ""));
    let mut copied = 0;
    insertions.into_iter().flat_map(|(at, text)| [&source[std::mem::replace(&mut copied, at)..at], text]).collect()
}

#[cfg(test)]
mod tests {
    use super::with_ordered_loops;

    #[test]
    fn only_real_loops_are_wrapped() {
        for untouched in [
            "x = 'in do' -- in do",
            "--[==[ in ]] do ]==] s = [[in do]]",
            "s = `in {f({1})} do \\u{41}`",
            "for i = 1, 2 do end",
            "s = 'é\\z\n  in do' .. \"\\\"in do\" n = 0b1_0 // 0x1F",
        ] {
            assert_eq!(with_ordered_loops(untouched), untouched);
        }
        let nested = "s = `{1}` for k in f(function() for j in t do end end) -- do\n do end";
        let expected =
            "s = `{1}` for k in __iterate( f(function() for j in __iterate( t ) do end end) -- do\n ) do end";
        assert_eq!(with_ordered_loops(nested), expected);
    }
}
