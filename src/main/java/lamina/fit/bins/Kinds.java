package lamina.fit.bins;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.fit.sums.Workers;
import lamina.table.Column;
import lamina.table.TextColumn;

/** Finds the columns of one kind: those whose values look drawn from the same stock. Names play no part. */
final class Kinds {
    private static final int FEW_NUMBERS = 32;
    private static final double LEAST_OVERLAP = 0.5;
    private static final double MOST_QUANTILE_GAP = 0.2;

    /** A column's values if they are few, or else three quantiles. */
    private record Profile(boolean numeric, Set<Object> values, double[] quantiles, String bond) {
        boolean resembles(Profile other) {
            if (numeric != other.numeric || !bond.equals(other.bond) || values.isEmpty() != other.values.isEmpty()) {
                return false;
            } else if (!values.isEmpty()) {
                long shared = values.stream().filter(other.values::contains).count();
                return shared >= LEAST_OVERLAP * (values.size() + other.values.size() - shared)
                        && (!numeric || values.size() > 2 == other.values.size() > 2);
            } else if (quantiles.length == 0 || other.quantiles.length == 0) {
                return false;
            }
            double gap =
                    MOST_QUANTILE_GAP * Math.min(quantiles[2] - quantiles[0], other.quantiles[2] - other.quantiles[0]);
            return IntStream.range(0, 3).allMatch(i -> Math.abs(quantiles[i] - other.quantiles[i]) < gap);
        }
    }

    private Kinds() {}

    /**
     * The kinds, each as the indexes of its columns.
     *
     * @param bonds per column: only columns with equal bonds, such as a unit, can be of one kind
     * @param sets columns that are of one kind whatever their values, if their types and bonds allow
     */
    static Collection<List<Integer>> of(List<Column> columns, List<String> bonds, List<List<Integer>> sets) {
        List<Profile> profiles = Workers.map(
                IntStream.range(0, columns.size()).boxed().toList(), i -> profile(columns.get(i), bonds.get(i)));
        int[] kind = new int[columns.size()];
        List<Integer> founders = new ArrayList<>();
        for (int i = 0; i < kind.length; i++) {
            Profile profile = profiles.get(i);
            kind[i] = founders.stream()
                    .filter(founder -> profiles.get(founder).resembles(profile))
                    .findFirst()
                    .orElse(i);
            if (kind[i] == i) {
                founders.add(i);
            }
        }
        // Two measurements can be of like size by an accident of their units.
        int[] sizes = new int[kind.length];
        Arrays.stream(kind).forEach(founder -> sizes[founder]++);
        Arrays.setAll(kind, i -> sizes[kind[i]] == 2 && profiles.get(i).quantiles.length > 0 ? i : kind[i]);
        for (List<Integer> set : sets) {
            for (int i : set) {
                Profile profile = profiles.get(i);
                int into = kind[
                        set.stream()
                                .filter(j -> profiles.get(j).numeric == profile.numeric
                                        && profiles.get(j).bond.equals(profile.bond))
                                .findFirst()
                                .orElse(i)];
                int from = kind[i];
                Arrays.setAll(kind, j -> kind[j] == from ? into : kind[j]);
            }
        }
        return IntStream.range(0, kind.length)
                .boxed()
                .collect(Collectors.groupingBy(i -> kind[i], LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    private static Profile profile(Column column, String bond) {
        if (column instanceof TextColumn text) {
            return new Profile(false, Set.copyOf(text.values()), new double[0], bond);
        }
        double[] sorted = Scale.sorted(List.of(column));
        if (QuantileCuts.distinct(sorted) <= FEW_NUMBERS) {
            return new Profile(true, Arrays.stream(sorted).boxed().collect(Collectors.toSet()), new double[0], bond);
        }
        int tenth = sorted.length / 10;
        return new Profile(
                true,
                Set.of(),
                new double[] {sorted[tenth], sorted[sorted.length / 2], sorted[sorted.length - 1 - tenth]},
                bond);
    }
}
