fn main() -> std::process::ExitCode {
    undercroft::run()
}
