package lamina.cli;

import picocli.CommandLine.Command;

@Command(name = "why-not", hidden = true)
final class WhyNotCommand {}
