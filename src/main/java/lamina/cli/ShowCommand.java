package lamina.cli;

import picocli.CommandLine.Command;

@Command(name = "show", hidden = true)
final class ShowCommand {}
