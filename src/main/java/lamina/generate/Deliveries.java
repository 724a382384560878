package lamina.generate;

import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/** Invented deliveries over one year. One takes longer with the distance, in the evening rush and at the weekend. */
public final class Deliveries {
    public static final List<String> HEADER = List.of("ordered", "km", "parcels", "minutes");
    public static final int ROWS = 1000;

    private static final LocalDateTime START = LocalDateTime.of(2024, 1, 1, 0, 0);
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);

    private Deliveries() {}

    /** An endless run of orders. */
    public static Stream<List<String>> orders(long seed) {
        Random random = new Random(seed);
        return Stream.generate(() -> row(random));
    }

    private static List<String> row(Random random) {
        LocalDateTime ordered = START.plusMinutes(random.nextInt(366 * 24 * 60));
        double km = (5 + random.nextInt(116)) / 10.0;
        int parcels = 1 + random.nextInt(4);
        boolean rush = ordered.getHour() >= 16 && ordered.getHour() < 19;
        boolean weekend = ordered.getDayOfWeek() == DayOfWeek.SATURDAY || ordered.getDayOfWeek() == DayOfWeek.SUNDAY;
        double minutes = 15 + 2.5 * km + (rush ? 12 : 0) + (weekend ? 6 : 0) + 2 * random.nextGaussian();
        return List.of(
                TIME.format(ordered),
                Double.toString(km),
                Integer.toString(parcels),
                String.format(Locale.ROOT, "%.1f", minutes));
    }
}
