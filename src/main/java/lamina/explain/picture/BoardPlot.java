package lamina.explain.picture;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.InputColumn;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.Term;
import lamina.model.wording.Wording;

/** A feature's members on the board or the sequence. */
public final class BoardPlot {
    private static final int MOST_BOARDS = 21;
    private static final double LARGEST_CELL = 26;
    private static final double LEAST_LETTERED_CELL = 11;
    private static final double BOARD_SIDE = 120;
    private static final double SEQUENCE_LENGTH = 860;

    private final Map<String, InputColumn.Place> places = new LinkedHashMap<>();
    private final IntSummaryStatistics xs;
    private final IntSummaryStatistics ys;

    public BoardPlot(Model model) {
        for (InputColumn input : model.inputs()) {
            if (input.place() != null) {
                places.put(input.name(), input.place());
            }
        }
        xs = places.values().stream().mapToInt(InputColumn.Place::x).summaryStatistics();
        ys = places.values().stream().mapToInt(InputColumn.Place::y).summaryStatistics();
    }

    /** A board for each member; one for all if each is a single place; or nothing if none is on the layout. */
    public Optional<Picture> of(Wording wording, Feature feature) {
        if (feature.columns().stream().noneMatch(places::containsKey)) {
            return Optional.empty();
        }
        List<Member> members = feature.specifiers();
        boolean signed = members.stream().anyMatch(member -> member.sign() < 0);
        if (members.stream().allMatch(member -> member.columns().size() == 1)) {
            List<String> boards = new ArrayList<>();
            for (int sign : List.of(1, -1)) {
                Map<String, String> marks = new LinkedHashMap<>();
                members.stream().filter(member -> member.sign() == sign).forEach(member -> member.columns()
                        .forEach(column -> marks.put(column, "")));
                if (!marks.isEmpty()) {
                    boards.add(board(marks, sign, String.join(", ", marks.keySet())));
                }
            }
            return Optional.of(new Picture(
                    boards,
                    (members.size() == 1 ? "The place that it reads." : "Each marked place is a member.")
                            + minus(signed)));
        }
        List<String> labels = labels(feature);
        int most = ys.getMin() == ys.getMax() ? MOST_BOARDS / 3 : MOST_BOARDS;
        int drawn = Math.min(most, members.size());
        List<String> boards = IntStream.range(0, drawn)
                .mapToObj(at -> members.get(at * members.size() / drawn))
                .map(member -> board(marks(member, labels), member.sign(), wording.member(member)))
                .toList();
        String caption = members.size() == 1
                ? "The places that it reads."
                : members.size() > most
                        ? most + " of its " + members.size() + " members."
                        : "Its " + members.size() + " members.";
        return Optional.of(new Picture(boards, caption + minus(signed)));
    }

    private static String minus(boolean signed) {
        return signed ? " Hollow marks count as minus one." : "";
    }

    /** For each axis, the one value that the feature asks for there, or else the axis's number. */
    private static List<String> labels(Feature feature) {
        int arity = feature.specifiers().get(0).axes().size();
        List<String> values = new ArrayList<>(Collections.nCopies(arity, ""));
        if (feature.regions().size() == 1 && feature.specifiers().equals(feature.members())) {
            for (Condition condition : feature.regions().get(0).conditions()) {
                if (condition instanceof Condition.Among among && among.values().size() == 1 && !among.orMissing()) {
                    values.set(among.axis(), among.values().get(0));
                } else if (condition instanceof Condition.Exactly exactly) {
                    values.set(exactly.axis(), Wording.number(exactly.value()));
                }
            }
        }
        return values.stream().allMatch(value -> value.length() == 1)
                ? values
                : IntStream.rangeClosed(1, arity)
                        .mapToObj(axis -> arity == 1 ? "" : Integer.toString(axis))
                        .toList();
    }

    private static Map<String, String> marks(Member member, List<String> labels) {
        Map<String, String> marks = new LinkedHashMap<>();
        for (int axis = 0; axis < labels.size(); axis++) {
            Term term = member.axes().get(axis);
            String label = labels.get(axis);
            boolean number = label.equals(Integer.toString(axis + 1));
            String mark = term instanceof Term.Input || number
                    ? label
                    : term instanceof Term.Swap swap && swap.of() instanceof Term.Input
                            ? swap.to().contains(label)
                                    ? swap.from().get(swap.to().indexOf(label))
                                    : label
                            : "";
            term.columns().forEach(column -> marks.put(column, mark));
        }
        return marks;
    }

    private String board(Map<String, String> marks, int sign, String description) {
        double columns = (double) xs.getMax() - xs.getMin() + 1;
        double rows = (double) ys.getMax() - ys.getMin() + 1;
        double cell =
                Math.min(LARGEST_CELL, rows == 1 ? SEQUENCE_LENGTH / columns : BOARD_SIDE / Math.max(rows, columns));
        Function<InputColumn.Place, double[]> corner = place -> new double[] {
            1 + cell * ((double) place.x() - xs.getMin()), 1 + cell * ((double) place.y() - ys.getMin())
        };
        SvgDrawing drawing = new SvgDrawing(columns * cell + 2, rows * cell + 2, description)
                .squares("cell", places.values().stream().map(corner).toList(), cell);
        marks.forEach((column, mark) -> {
            InputColumn.Place place = places.get(column);
            if (place != null) {
                double[] at = corner.apply(place);
                drawing.box(
                        sign > 0 ? "plus" : "minus",
                        at[0] + cell / 20,
                        at[1] + cell / 20,
                        cell * 0.9,
                        cell * 0.9,
                        column);
                if (cell >= LEAST_LETTERED_CELL && !mark.isEmpty()) {
                    drawing.text(sign > 0 ? "middle on" : "middle", at[0] + cell / 2, at[1] + cell / 2, mark, 2);
                }
            }
        });
        return drawing.toString();
    }
}
