package lamina.cli;

import picocli.CommandLine.Command;

@Command(name = "why", hidden = true)
final class WhyCommand {}
