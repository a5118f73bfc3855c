//! What to type instead, when a command cannot start.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{MAIN_SEPARATOR, Path};

use anyhow::anyhow;

use crate::tools::language::{Language, is_source};
use crate::tools::text::{printable, shell};

pub const OTHER_LANGUAGE: &str = "liftmaze builds only C, C++, Rust, Java and Python. Build it \
                                  yourself, and name the program after `--`";

pub fn cannot_start(command: &[OsString], cause: &io::Error) -> anyhow::Error {
    let path = Path::new(&command[0]);
    let name = printable(&command[0].to_string_lossy());
    let advice = match cause.kind() {
        _ if path.is_dir() => "That is a folder. Name your program or its source file.".to_owned(),
        _ if Language::of(path).is_some() && path.is_file() && command.len() > 1 => format!(
            "A source file is built only if it is the whole command. For liftmaze's own options, \
             leave out the `--`: {}",
            shell::line(command)
        ),
        _ if is_source(path) && path.is_file() && Language::of(path).is_none() => {
            OTHER_LANGUAGE.to_owned()
        }
        ErrorKind::NotFound if path.is_file() && path.components().count() == 1 => {
            format!("For a program in this folder, write `.{MAIN_SEPARATOR}{name}`")
        }
        ErrorKind::NotFound if path.is_file() => {
            "The file exists, but the interpreter in its `#!` line may not.".to_owned()
        }
        _ if !path.exists() && is_source(path) && !name.contains(' ') => {
            "There is no such source file.".to_owned()
        }
        _ if !path.exists() && name.contains(' ') => {
            format!("No shell is used, so give separate words, without quotes: `-- {name}`")
        }
        ErrorKind::NotFound => "Check the name, or give the path to the program.".to_owned(),
        _ => "Name an executable, or a .c, .cpp, .cc, .cxx, .rs, .java or .py file.".to_owned(),
    };
    // The system also says "No such file" of a file that it merely does not look for.
    let is_misleading = cause.kind() == ErrorKind::NotFound && path.exists();
    let cause = if is_misleading { String::new() } else { format!(": {cause}") };
    anyhow!("cannot start `{name}`{cause}\n{advice}")
}
