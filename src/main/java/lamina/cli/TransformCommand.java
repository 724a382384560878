package lamina.cli;

import picocli.CommandLine.Command;

@Command(name = "transform", hidden = true)
final class TransformCommand {}
