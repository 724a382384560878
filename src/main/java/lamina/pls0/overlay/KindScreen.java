package lamina.pls0.overlay;

import java.util.List;
import lamina.fit.Screening;
import lamina.model.Member;
import lamina.pls0.Superposition;

/** Lays all the columns of a kind on top of each other. */
public final class KindScreen {
    private static final int NUMBER_LEVELS = 12;
    private static final int TEXT_LEVELS = 32;

    private KindScreen() {}

    /** For each kind of at least three columns, all of them under one whole table. */
    public static List<Superposition> tabled(Screening screening) {
        return screening.kinds().stream()
                .filter(kind -> kind.size() > 2 && screening.welcomes(kind))
                .map(kind -> Superposition.unsplit(
                                screening,
                                kind.stream()
                                        .map(axis -> Member.of(axis.term()))
                                        .toList(),
                                Math.log(screening.kinds().size()))
                        .whole(kind.get(0).scale().numeric() ? NUMBER_LEVELS : TEXT_LEVELS))
                .toList();
    }
}
