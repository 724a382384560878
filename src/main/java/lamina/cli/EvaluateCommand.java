package lamina.cli;

import picocli.CommandLine.Command;

@Command(name = "evaluate", hidden = true)
final class EvaluateCommand {}
