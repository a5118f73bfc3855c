//! The `liftmaze` command.

fn main() -> std::process::ExitCode {
    liftmaze::cli_main()
}
