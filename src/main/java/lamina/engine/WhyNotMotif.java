package lamina.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import lamina.fit.Study;
import lamina.model.Effect;
import lamina.model.Model;
import lamina.model.wording.Wording;
import lamina.select.Evaluation;
import lamina.select.Round;
import lamina.sequence.MotifTrial;
import lamina.sequence.SeedScreen;
import lamina.sequence.Sequence;
import lamina.table.Examples;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.SequenceColumn;

/** Says what a model has found in a sequence, and how near a further motif comes. */
record WhyNotMotif(Model model, Study study, Evaluation rest) {
    static boolean isSequence(String name, Examples examples) {
        return examples.inputs().names().contains(name) && examples.inputs().column(name) instanceof SequenceColumn;
    }

    /** The answer, a sentence a line, for names of which one is a sequence. */
    static List<String> answer(Model model, Study study, List<String> names) {
        if (names.size() > 1) {
            throw new InputException("ask about a sequence alone, or name a motif in it with a Motif fact.");
        }
        return new WhyNotMotif(model, study, Remainder.beyond(model, model.effects(), study)).answer(names.get(0));
    }

    private List<String> answer(String column) {
        List<String> lines = new ArrayList<>();
        List<String> found = model.effects().stream()
                .filter(effect ->
                        !effect.correction() && effect.feature().columns().contains(column))
                .map(Effect::name)
                .toList();
        lines.add(
                found.isEmpty()
                        ? "No feature reads " + Names.quote(column) + " as a whole."
                        : Names.quote(column) + " is read by " + String.join(", ", found) + ".");
        Optional<Sequence> sequence = Sequence.of(rest).stream()
                .filter(own -> own.name().equals(column))
                .findFirst();
        if (sequence.isEmpty()) {
            lines.add("It was set aside as " + study.examples().setAside().get(column) + ".");
        } else if (!sequence.get().whole()) {
            lines.add(
                    "Hard knowledge or a veto rules out it or one of its places, and a motif could lie at any place.");
        } else {
            lines.add(nearest(sequence.get()).map(WhyNotMotif::verdict).orElse("It has too few letters for a motif."));
            lines.add("To ask about a motif of your own, give it a name with a Motif fact, and ask about that name.");
        }
        return lines;
    }

    private Optional<MotifTrial> nearest(Sequence sequence) {
        Round round = Round.open(1, rest, List.of());
        return Stream.of(false, true)
                .filter(both -> !both || sequence.nucleic())
                .flatMap(both -> SeedScreen.of(sequence, round, both).stream())
                .max(Comparator.comparingDouble(MotifTrial::assurance))
                .map(MotifTrial::grown);
    }

    private static String verdict(MotifTrial motif) {
        String words = Wording.of(motif.counted().term());
        return motif.assurance() > 0
                ? String.format(
                        Locale.ROOT,
                        "Beside the model's features, a further motif would score assurance %.1f: %s. Try --effort deep.",
                        motif.assurance(),
                        words)
                : String.format(
                        Locale.ROOT,
                        "Too little evidence for a further motif: %.1f nats are missing. The best is: %s.",
                        -motif.assurance(),
                        words);
    }
}
