//! `check_luau DEFINITIONS FILE...` type-checks each file in strict mode.

use luau_analyze::Checker;
use std::error::Error;
use std::fs::read_to_string;

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths = std::env::args().skip(1);
    let mut checker = Checker::new()?;
    checker.add_definitions(&read_to_string(paths.next().ok_or("name a definition file, then the scripts")?)?)?;
    let mut errors = 0;
    for path in paths {
        for error in checker.check(&read_to_string(&path)?)?.errors() {
            eprintln!("{path}:{}: {}", error.line + 1, error.message);
            errors += 1;
        }
    }
    if errors == 0 { Ok(()) } else { Err(format!("{errors} type errors").into()) }
}
