package lamina.model.window;

import java.util.stream.Stream;
import lamina.model.Feature;
import lamina.model.Term;
import org.jspecify.annotations.Nullable;

/** A window that slides along the letters of a sequence. */
public interface LetterWindow {
    /** The column of the sequence. */
    Term.Input of();

    /** Whether it also reads the reverse complement. */
    boolean bothStrands();

    /** Whether a sequence and its reverse complement get the same scores, in opposite orders. */
    boolean symmetric();

    /** How many numbers were fitted to make it. */
    int fitted();

    /** The window compiled for speed. It is safe to share between threads. */
    Scan scan();

    /** Gives what {@link Window#scores} gives, from a sequence's code points. */
    @FunctionalInterface
    interface Scan {
        double[] scores(int[] letters, Stretch stretch);
    }

    /** The window of a term that pools one, or null. */
    static @Nullable LetterWindow in(Term term) {
        return term instanceof Term.Named named
                ? in(named.of())
                : term instanceof Term.Pooled pooled && pooled.window() instanceof LetterWindow window ? window : null;
    }

    /** The terms within a term that pool such a window. */
    static Stream<Term.Pooled> within(Term term) {
        return term instanceof Term.Pooled pooled && pooled.window() instanceof LetterWindow
                ? Stream.of(pooled)
                : term.parts().stream().flatMap(LetterWindow::within);
    }

    /** The same for all the axes of a feature, each once. */
    static Stream<Term.Pooled> within(Feature feature) {
        return feature.members().stream()
                .flatMap(member -> member.axes().stream())
                .flatMap(LetterWindow::within)
                .distinct();
    }
}
