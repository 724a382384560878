package lamina.expert.constraint;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import lamina.fit.Restriction;
import lamina.fit.sums.Vectors;
import lamina.model.Feature;
import org.jspecify.annotations.Nullable;

/** Keeps a feature's utilities in the order that some directions ask for, by pooling the regions that break it. */
public final class Isotonic implements Restriction {
    private static final int SHARED_SWEEPS = 30;
    private static final int MOST_SWEEPS = 100;
    /** Rounding leaves differences between several outputs this far out of order. One output is exact. */
    private static final double SLACK = 1e-13;

    /** The lead of one output over another; over nothing if they are the same. */
    private record Lead(int of, int over) {}

    private final Map<Lead, Set<RegionStep>> orders = new LinkedHashMap<>();
    private final Set<Integer> named = new HashSet<>();
    private final int regions;
    private final int outputs;
    private final @Nullable Restriction besides;

    private Isotonic(int regions, int outputs, @Nullable Restriction besides) {
        this.regions = regions;
        this.outputs = outputs;
        this.besides = besides;
    }

    /** What the directions ask of a feature, together with a restriction among the outputs of each region. */
    public static @Nullable Restriction of(
            Feature feature, List<Direction> directions, int outputs, @Nullable Restriction besides) {
        Isotonic isotonic = new Isotonic(feature.cells(), outputs, besides);
        directions.stream().filter(direction -> direction.reaches(feature)).forEach(direction -> Trend.steps(
                        feature, direction)
                .ifPresent(steps -> isotonic.add(direction, steps)));
        return isotonic.orders.isEmpty() ? besides : isotonic;
    }

    private void add(Direction direction, Set<RegionStep> steps) {
        int own = direction.output();
        named.add(own);
        for (int other = 0; other < outputs; other++) {
            if (other != own || outputs == 1) {
                boolean forwards = direction.sign() > 0 == own <= other;
                Set<RegionStep> order = orders.computeIfAbsent(
                        new Lead(Math.min(own, other), Math.max(own, other)), unused -> new LinkedHashSet<>());
                steps.forEach(step -> order.add(forwards ? step : step.reversed()));
            }
        }
    }

    @Override
    public double[] project(double[] utilities, double[] precisions) {
        double[] values = utilities.clone();
        double[] weights = Arrays.stream(precisions)
                .map(precision -> Math.max(precision, 1e-9))
                .toArray();
        // By Dykstra's method: each lead's last change is undone before it is ordered again, or the sweeps drift.
        Map<Lead, double[]> changes = new HashMap<>();
        for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
            boolean shared = sweep < SHARED_SWEEPS;
            for (Map.Entry<Lead, Set<RegionStep>> order : orders.entrySet()) {
                double[] change = changes.get(order.getKey());
                double[] before = shared && change != null ? Vectors.plus(values, -1, change) : values;
                values = before.clone();
                mend(values, weights, order.getKey(), order.getValue(), shared);
                changes.put(order.getKey(), Vectors.plus(values, -1, before));
            }
            values = besides == null ? values : besides.project(values, weights);
            if (worst(values) == null) {
                return centred(values);
            }
        }
        double[] even = Vectors.repeat(new double[] {1}, regions);
        return centred(pooled(values, even, outputs, this::worst));
    }

    /** What a region adds to every class alike changes no probability, but the prior would charge for it. */
    private double[] centred(double[] values) {
        double[] centred = values.clone();
        for (int at = 0; outputs > 1 && at < values.length; at += outputs) {
            double mean = Arrays.stream(values, at, at + outputs).sum() / outputs;
            for (int k = at; k < at + outputs; k++) {
                centred[k] -= mean;
            }
        }
        return centred;
    }

    /** Orders one lead. At first both outputs share the change; later the one that no direction names takes it, which settles. */
    private void mend(double[] values, double[] weights, Lead lead, Set<RegionStep> steps, boolean shared) {
        double[] leads = leads(values, lead);
        double[] firmness = new double[regions];
        Arrays.setAll(
                firmness,
                region -> 1 / (1 / weights[region * outputs + lead.of] + 1 / weights[region * outputs + lead.over]));
        double[] ordered = pooled(leads, firmness, 1, some -> worst(some, steps, 0));
        for (int region = 0, at = 0; region < regions; region++, at += outputs) {
            double share = shared || named.contains(lead.of) == named.contains(lead.over)
                    ? firmness[region] / weights[at + lead.of]
                    : named.contains(lead.of) ? 0 : 1;
            if (outputs == 1) {
                values[at] = ordered[region];
            } else {
                values[at + lead.of] += share * (ordered[region] - leads[region]);
                values[at + lead.over] -= (1 - share) * (ordered[region] - leads[region]);
            }
        }
    }

    private double[] leads(double[] values, Lead lead) {
        double[] own = Vectors.output(values, lead.of, outputs);
        return outputs == 1 ? own : Vectors.plus(own, -1, Vectors.output(values, lead.over, outputs));
    }

    private @Nullable RegionStep worst(double[] values) {
        return orders.entrySet().stream()
                .map(order -> worst(leads(values, order.getKey()), order.getValue(), outputs == 1 ? 0 : SLACK))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** The step that falls furthest, if any falls by more than the slack. */
    private @Nullable RegionStep worst(double[] leads, Set<RegionStep> steps, double slack) {
        RegionStep worst = null;
        double furthest = slack;
        for (RegionStep step : steps) {
            double fall =
                    (step.from() == regions ? 0 : leads[step.from()]) - (step.to() == regions ? 0 : leads[step.to()]);
            if (fall > furthest) {
                furthest = fall;
                worst = step;
            }
        }
        return worst;
    }

    /** Gives the two ends of a falling step their mean until none is left. A pool that holds "no region" is zero. */
    private double[] pooled(
            double[] start, double[] weights, int width, Function<double[], @Nullable RegionStep> falling) {
        double[] values = start.clone();
        int[] pool = IntStream.rangeClosed(0, regions).toArray();
        for (RegionStep step = falling.apply(values); step != null; step = falling.apply(values)) {
            int kept = pool[step.to()];
            int joined = pool[step.from()];
            Arrays.setAll(pool, region -> pool[region] == joined ? kept : pool[region]);
            int[] inside = IntStream.range(0, regions)
                    .filter(region -> pool[region] == kept)
                    .toArray();
            for (int k = 0; k < width; k++) {
                double sum = 0;
                double weight = 0;
                for (int region : inside) {
                    sum += weights[region] * start[region * width + k];
                    weight += weights[region];
                }
                for (int region : inside) {
                    values[region * width + k] = pool[regions] == kept ? 0 : sum / weight;
                }
            }
        }
        return values;
    }
}
