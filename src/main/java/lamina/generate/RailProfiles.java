package lamina.generate;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Profiles along the surface of a rail, each at a height and a slant of its own. A narrow crack or a broad dent may lie anywhere. */
public final class RailProfiles {
    public static final int ROWS = 150;

    private static final int PLACES = 96;
    private static final int MARGIN = 12;
    private static final List<String> STATES = List.of("sound", "cracked", "dented");

    /** The depth and the half-width of the flaw, for each state. */
    private static final double[][] FLAWS = {{0, 1}, {1.5, 1}, {1.5, 6}};

    public static final List<String> HEADER = Stream.concat(
                    IntStream.rangeClosed(1, PLACES).mapToObj(place -> "mm" + place), Stream.of("state"))
            .toList();

    private RailProfiles() {}

    /** An endless run of profiles. */
    public static Stream<List<String>> scans(long seed) {
        Random random = new Random(seed);
        return Stream.generate(() -> row(random));
    }

    private static List<String> row(Random random) {
        double height = 3 * random.nextGaussian();
        double slant = 0.03 * random.nextGaussian();
        int state = random.nextInt(STATES.size());
        int middle = MARGIN + random.nextInt(PLACES - 2 * MARGIN);
        List<String> row = new ArrayList<>();
        for (int place = 0; place < PLACES; place++) {
            double off = (place - middle) / FLAWS[state][1];
            double flaw = FLAWS[state][0] * StrictMath.exp(-off * off);
            row.add(String.format(Locale.ROOT, "%.2f", height + slant * place - flaw + 0.08 * random.nextGaussian()));
        }
        row.add(STATES.get(state));
        return row;
    }
}
