package lamina.cli;

import picocli.CommandLine.Command;

@Command(name = "match", hidden = true)
final class MatchCommand {}
