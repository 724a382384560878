package lamina.cli;

import picocli.CommandLine.Command;

@Command(name = "difficulty", hidden = true)
final class DifficultyCommand {}
