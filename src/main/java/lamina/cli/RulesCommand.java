package lamina.cli;

import picocli.CommandLine.Command;

@Command(name = "rules", hidden = true)
final class RulesCommand {}
