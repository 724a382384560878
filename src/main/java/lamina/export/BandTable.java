package lamina.export;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import lamina.model.AxisBand;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Region;
import lamina.model.Term;

/**
 * A feature's table with a cell for each combination of its axes' bands. Looking a member up in it takes one short
 * expression, where testing the regions takes one for each region.
 *
 * @param bands for each axis; the last has no test of its own, and takes what the others leave
 */
record BandTable(Feature feature, List<List<AxisBand>> bands) {
    private static final int MOST_CELLS = 10_000;
    private static final int MOST_NUMBERS = 50_000;

    /** Nothing if the regions relate two axes, or the cells would be too many. */
    static Optional<BandTable> of(Feature feature, Inputs inputs, int outputs) {
        if (!AxisBand.divide(feature)) {
            return Optional.empty();
        }
        List<Term> axes = feature.members().get(0).axes();
        List<List<AxisBand>> bands = new ArrayList<>();
        double cells = 1;
        for (int axis = 0; axis < axes.size(); axis++) {
            int at = axis;
            boolean text = inputs.text(axes.get(axis));
            if (feature.members().stream()
                    .anyMatch(member -> inputs.text(member.axes().get(at)) != text)) {
                return Optional.empty();
            }
            List<AxisBand> all = new ArrayList<>(AxisBand.of(feature, axis));
            all.sort(Comparator.comparing(band -> !(band.test() instanceof Condition.Exactly)));
            all.remove(AxisBand.MISSING);
            all.add(AxisBand.MISSING);
            // No region names this text or this number.
            all.add(new AxisBand(AxisBand.MISSING.test(), text ? "\0" : (Object) Double.NaN));
            bands.add(all);
            cells *= all.size();
        }
        return axes.isEmpty() || cells > MOST_CELLS || cells * outputs > MOST_NUMBERS
                ? Optional.empty()
                : Optional.of(new BandTable(feature, bands));
    }

    /** The tests of an axis's bands, in the order to try them. */
    List<Region> tests(int axis) {
        return bands.get(axis).subList(0, bands.get(axis).size() - 1).stream()
                .map(band -> Region.of(band.test()))
                .toList();
    }

    /** How many cells lie between two neighbouring bands of an axis. */
    int stride(int axis) {
        return bands.subList(0, axis).stream().mapToInt(List::size).reduce(1, (a, b) -> a * b);
    }

    /** For each cell, its region or {@link Feature#NO_REGION}. */
    int[] regions() {
        return IntStream.range(0, stride(bands.size()))
                .map(cell -> feature.regionAt(IntStream.range(0, bands.size())
                        .mapToObj(axis -> bands.get(axis)
                                .get(cell / stride(axis) % bands.get(axis).size())
                                .sample())
                        .toArray()))
                .toArray();
    }
}
