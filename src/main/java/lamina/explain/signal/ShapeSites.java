package lamina.explain.signal;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.explain.TerminalText;
import lamina.model.Feature;
import lamina.model.PlainEvaluator;
import lamina.model.Term;
import lamina.model.window.Filter;
import lamina.model.window.Pool;
import lamina.model.wording.Wording;
import lamina.table.Row;

/** Where in one row a pooled filter finds what it pools: the places above its threshold, or that of its best or least score. */
public final class ShapeSites {
    private static final int LISTED_LINES = 2;

    private final Term.Pooled shape;
    private final Filter filter;
    private final int across;
    private final double value;
    private final int[] places;

    /** The row is as the features read it. */
    ShapeSites(Term.Pooled shape, Row row) {
        this.shape = shape;
        filter = (Filter) shape.window();
        across = shape.stretch().places(filter.length(), filter.span());
        double[] scores = filter.scores(
                filter.of().stream()
                        .mapToDouble(
                                part -> PlainEvaluator.value(part, row) instanceof Double number ? number : Double.NaN)
                        .toArray(),
                shape.stretch());
        Pool pool = shape.pool();
        double pooled = pool.of(scores);
        value = pooled;
        IntStream all = IntStream.range(0, scores.length).filter(place -> !Double.isNaN(scores[place]));
        places = switch (pool.kind()) {
            case COUNT, SHARE ->
                all.filter(place -> scores[place] > pool.above()).toArray();
            case BEST, LEAST ->
                all.filter(place -> scores[place] == pooled).limit(1).toArray();
            default -> all.toArray();
        };
    }

    /** Those of each pooled filter that a feature reads. */
    public static List<ShapeSites> of(Feature feature, Row row) {
        return SignalColumns.shapes(feature)
                .map(shape -> new ShapeSites(shape, row))
                .toList();
    }

    /** The columns that these read. */
    public static Set<String> columns(List<ShapeSites> sites) {
        return sites.stream().flatMap(one -> one.shape.columns().stream()).collect(Collectors.toSet());
    }

    /** The pooled value, or NaN. */
    double value() {
        return value;
    }

    /** The column that stands for each place found: the one in the middle of the window. */
    List<String> middles() {
        return IntStream.of(places).mapToObj(this::middle).toList();
    }

    /** The columns that are drawn as found: the middles where places are counted, and else all that the windows cover. */
    List<String> marked() {
        return counts()
                ? middles()
                : IntStream.of(places)
                        .flatMap(place -> IntStream.range(0, filter.height() * filter.span())
                                .map(at -> index(place, at % filter.span(), at / filter.span())))
                        .distinct()
                        .mapToObj(this::name)
                        .toList();
    }

    private boolean counts() {
        return shape.pool().kind() == Pool.Kind.COUNT || shape.pool().kind() == Pool.Kind.SHARE;
    }

    private String middle(int place) {
        return name(index(place, (filter.span() - 1) / 2, (filter.height() - 1) / 2));
    }

    private int index(int place, int right, int down) {
        return (place / across + down) * filter.length()
                + shape.stretch().start(filter.length())
                + place % across
                + right;
    }

    private String name(int index) {
        return String.join(" ", filter.of().get(index).columns());
    }

    /** Nothing for a mean, which takes in every place. */
    public void describe(String indent, TerminalText lines) {
        if (counts()) {
            String above = "above " + Wording.number(shape.pool().above());
            lines.list(
                    indent + above + (places.length == 0 ? " " : " around "),
                    places.length == 0 ? List.of("nowhere") : runs(),
                    ",",
                    LISTED_LINES);
        } else if (places.length == 1 && shape.pool().kind() != Pool.Kind.MEAN) {
            lines.fold(
                    indent,
                    (shape.pool().kind() == Pool.Kind.LEAST ? "lowest at " : "highest at ")
                            + range(
                                    name(index(places[0], 0, 0)),
                                    name(index(places[0], filter.span() - 1, filter.height() - 1))));
        }
    }

    private List<String> runs() {
        List<String> runs = new ArrayList<>();
        for (int from = 0, to = 1; to <= places.length; to++) {
            if (to == places.length || places[to] != places[to - 1] + 1 || places[to] % across == 0) {
                runs.add(range(middle(places[from]), middle(places[to - 1])));
                from = to;
            }
        }
        return runs;
    }

    private static String range(String first, String last) {
        return Wording.text(first) + (first.equals(last) ? "" : ".." + Wording.text(last));
    }

    /** Adds {@code shapes} to a feature's node, if it has any: for each, the column in the middle of each window found. */
    public static void json(List<ShapeSites> sites, ObjectNode feature) {
        if (!sites.isEmpty()) {
            ArrayNode shapes = feature.putArray("shapes");
            for (ShapeSites one : sites) {
                one.middles()
                        .forEach(shapes.addObject()
                                .put("shape", Wording.of(one.shape))
                                .putArray("around")::add);
            }
        }
    }
}
