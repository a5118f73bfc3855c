//! Writing a sample: both of its files or neither, and never over another file.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

/// An existing file that a sample with this input would replace, or be paired with.
pub fn obstacle(input: &Path) -> Option<PathBuf> {
    let paths = ["in", "out", "ans", "IN", "OUT", "ANS"].map(|it| input.with_extension(it));
    paths.into_iter().find(|path| path.symlink_metadata().is_ok())
}

/// Writes `input`, and beside it an answer file with this `extension`.
pub fn save(input: &Path, text: &[u8], extension: &str, answers: &[u8]) -> io::Result<()> {
    let answer = input.with_extension(extension);
    fs::create_dir_all(input.parent().unwrap_or(Path::new("")))?;
    let mut input_draft = draft(input)?;
    let mut answer_draft = draft(&answer)?;
    input_draft.as_file_mut().write_all(text)?;
    answer_draft.as_file_mut().write_all(answers)?;
    answer_draft.persist_noclobber(&answer)?;
    input_draft.persist_noclobber(input).inspect_err(|_| _ = fs::remove_file(&answer))?;
    Ok(())
}

/// An empty file under a temporary name, beside `path`. Unlike most temporary files, it has the
/// usual permissions.
pub fn draft(path: &Path) -> io::Result<NamedTempFile> {
    #[cfg(unix)]
    survive_the_size_limit();
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    Builder::new().make_in(folder, |path| fs::File::create_new(path))
}

/// Makes a write past `ulimit -f` fail, instead of killing us before we can clean up.
#[cfg(unix)]
fn survive_the_size_limit() {
    use std::sync::Once;
    use std::sync::atomic::AtomicBool;

    static UNUSED: AtomicBool = AtomicBool::new(false);
    static ONCE: Once = Once::new();
    ONCE.call_once(|| _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, &UNUSED));
}
