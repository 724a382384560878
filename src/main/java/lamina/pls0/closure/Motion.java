package lamina.pls0.closure;

import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import lamina.fit.Operator;
import lamina.fit.bins.Layout;
import lamina.model.InputColumn.Place;
import lamina.model.Member;
import lamina.model.Term;
import org.jspecify.annotations.Nullable;

/** A shift, turn or mirror of a layout. It is partial: a member whose image would leave the places has none. */
public final class Motion implements Operator {
    /** How many steps a turned or mirrored member may be shifted to land on places, as on the dark squares of a board. */
    private static final List<Place> NUDGES =
            List.of(new Place(0, 0), new Place(1, 0), new Place(-1, 0), new Place(0, 1), new Place(0, -1));

    private final String name;
    private final int nudges;
    private final Layout layout;
    private final UnaryOperator<Place> map;
    private final @Nullable BiPredicate<Integer, Integer> shifts;

    private Motion(
            String name, Layout layout, UnaryOperator<Place> map, @Nullable BiPredicate<Integer, Integer> shifts) {
        this(name, layout, map, shifts, 1);
    }

    private Motion(
            String name,
            Layout layout,
            UnaryOperator<Place> map,
            @Nullable BiPredicate<Integer, Integer> shifts,
            int nudges) {
        this.nudges = nudges;
        this.name = name;
        this.layout = layout;
        this.map = map;
        this.shifts = shifts;
    }

    /** The shift to every place. */
    public static Motion shift(Layout layout) {
        return new Motion("shift", layout, place -> place, (x, y) -> true);
    }

    /** The shifts along one direction only, for layouts where rows or columns differ in kind. */
    static List<Motion> partialShifts(Layout layout) {
        return layout.flat()
                ? List.of()
                : List.of(
                        new Motion("shift along a row", layout, place -> place, (x, y) -> y == 0),
                        new Motion("shift along a column", layout, place -> place, (x, y) -> x == 0));
    }

    /** This turn or mirror for members that stand at every place anyway, so that it may be about any place. */
    Motion nudged() {
        return new Motion(name, layout, map, shifts, NUDGES.size());
    }

    /** The mirrors and turns about the layout's centre. */
    public static List<Motion> turns(Layout layout) {
        IntSummaryStatistics xs = layout.places().stream().mapToInt(Place::x).summaryStatistics();
        IntSummaryStatistics ys = layout.places().stream().mapToInt(Place::y).summaryStatistics();
        int across = xs.getMin() + xs.getMax();
        int down = ys.getMin() + ys.getMax();
        Motion half = new Motion(
                layout.flat() ? "mirror" : "half turn",
                layout,
                place -> new Place(across - place.x(), down - place.y()),
                null);
        return layout.flat()
                ? List.of(half)
                : List.of(
                        new Motion(
                                "mirror left to right",
                                layout,
                                place -> new Place(across - place.x(), place.y()),
                                null),
                        new Motion(
                                "mirror top to bottom", layout, place -> new Place(place.x(), down - place.y()), null),
                        half,
                        new Motion(
                                "quarter turn",
                                layout,
                                place -> new Place((across + down) / 2 - place.y(), place.x() + (down - across) / 2),
                                null));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean complete() {
        return shifts != null;
    }

    @Override
    public List<Member> images(Member member) {
        List<Place> places = new ArrayList<>();
        for (Term axis : member.axes()) {
            Place place = Relocation.column(axis).map(layout::place).orElse(null);
            if (place == null) {
                return List.of();
            }
            places.add(map.apply(place));
        }
        BiPredicate<Integer, Integer> allowed = shifts;
        if (allowed == null) {
            return NUDGES.stream()
                    .limit(nudges)
                    .flatMap(nudge -> placed(member, places, nudge.x(), nudge.y()).stream())
                    .limit(1)
                    .toList();
        }
        List<Member> images = new ArrayList<>();
        for (Place to : layout.places()) {
            int x = to.x() - places.get(0).x();
            int y = to.y() - places.get(0).y();
            if (allowed.test(x, y)) {
                placed(member, places, x, y).ifPresent(images::add);
            }
        }
        return images;
    }

    private Optional<Member> placed(Member member, List<Place> places, int x, int y) {
        List<Term> axes = new ArrayList<>();
        for (int axis = 0; axis < places.size(); axis++) {
            String column = layout.column(
                    new Place(places.get(axis).x() + x, places.get(axis).y() + y));
            if (column == null) {
                return Optional.empty();
            }
            axes.add(Relocation.to(member.axes().get(axis), column));
        }
        return Optional.of(new Member(axes, member.sign()));
    }
}
