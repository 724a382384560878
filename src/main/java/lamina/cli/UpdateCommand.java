package lamina.cli;

import picocli.CommandLine.Command;

@Command(name = "update", hidden = true)
final class UpdateCommand {}
