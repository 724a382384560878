package lamina.cli;

import picocli.CommandLine.Command;

@Command(name = "solve", hidden = true)
final class SolveCommand {}
