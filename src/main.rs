//! The `livingwiki` command.

/// A build makes millions of small allocations, which this serves faster than the system does.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    livingwiki::run(std::env::args_os())
}
