package lamina.fit.bins;

import java.util.Collection;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lamina.model.InputColumn.Place;
import lamina.model.Term;
import lamina.table.InputException;
import org.jspecify.annotations.Nullable;

/** Where input columns sit on a board or along a sequence. */
public final class Layout {
    public static final Layout NONE = new Layout(Map.of());

    private static final Pattern FORM = Pattern.compile(
            "(?:grid:(\\d{1,4})x(\\d{1,4})|(sequence)|checkers)(?:@(.+?)\\.\\.(.+))?", Pattern.CASE_INSENSITIVE);
    private static final int CHECKERS_SQUARES = 32;

    private final Map<String, Place> places;
    private final Map<Place, String> columns = new HashMap<>();
    private final boolean flat;

    /** A layout of these columns, which keep the map's order. */
    public Layout(Map<String, Place> places) {
        this.places = new LinkedHashMap<>(places);
        places.forEach((column, place) -> columns.put(place, column));
        flat = places.values().stream().map(Place::y).distinct().count() <= 1;
    }

    /** Reads {@code grid:RxC}, {@code sequence} or {@code checkers}, with an optional {@code @FIRST..LAST}. */
    public static Layout parse(String text, List<String> inputs) {
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            throw new InputException(
                    "--layout " + text
                            + " is not a layout; use grid:RxC, sequence or checkers, and add @FIRST..LAST to place only a run of columns");
        }
        List<String> placed = form.group(4) == null ? inputs : run(text, inputs, form.group(4), form.group(5));
        boolean grid = form.group(1) != null;
        boolean checkers = !grid && form.group(3) == null;
        int width = grid ? Integer.parseInt(form.group(2)) : placed.size();
        int needed = grid ? width * Integer.parseInt(form.group(1)) : checkers ? CHECKERS_SQUARES : placed.size();
        if (needed != placed.size()) {
            throw new InputException("--layout " + text + " has " + needed + " places, but there are " + placed.size()
                    + " input columns to place; correct it, --ignore the others, or name a run with @FIRST..LAST");
        }
        Map<String, Place> places = new LinkedHashMap<>();
        for (int i = 0; i < needed; i++) {
            places.put(
                    placed.get(i),
                    checkers ? new Place(2 * (i % 4) + 1 - i / 4 % 2, i / 4) : new Place(i % width, i / width));
        }
        return new Layout(places);
    }

    private static List<String> run(String text, List<String> inputs, String first, String last) {
        for (String end : List.of(first, last)) {
            if (!inputs.contains(end)) {
                throw new InputException("--layout " + text + ": there is no input column \"" + end + "\"");
            }
        }
        if (inputs.indexOf(first) > inputs.indexOf(last)) {
            throw new InputException(
                    "--layout " + text + ": \"" + first + "\" comes after \"" + last + "\" in the file; exchange them");
        }
        return inputs.subList(inputs.indexOf(first), inputs.indexOf(last) + 1);
    }

    /** Whether all places lie on one line, as in a sequence. */
    public boolean flat() {
        return flat;
    }

    public boolean isEmpty() {
        return places.isEmpty();
    }

    public @Nullable Place place(String column) {
        return places.get(column);
    }

    public @Nullable String column(Place place) {
        return columns.get(place);
    }

    public List<Place> places() {
        return List.copyOf(places.values());
    }

    List<Term> terms() {
        return places.keySet().stream().<Term>map(Term.Input::new).toList();
    }

    /** The width or height, whichever is greater, that the placed ones among these columns take up; 0 if none is placed. */
    public int span(Collection<String> names) {
        List<Place> placed =
                names.stream().filter(places::containsKey).map(places::get).toList();
        IntSummaryStatistics xs = placed.stream().mapToInt(Place::x).summaryStatistics();
        IntSummaryStatistics ys = placed.stream().mapToInt(Place::y).summaryStatistics();
        return placed.isEmpty() ? 0 : 1 + Math.max(xs.getMax() - xs.getMin(), ys.getMax() - ys.getMin());
    }
}
