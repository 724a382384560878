package lamina.cli;

import picocli.CommandLine.Command;

@Command(name = "learn", hidden = true)
final class LearnCommand {}
