//! The `livingwiki` command.

fn main() -> std::process::ExitCode {
    livingwiki::run(std::env::args_os())
}
