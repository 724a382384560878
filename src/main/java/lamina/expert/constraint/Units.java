package lamina.expert.constraint;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Term;
import lamina.model.wording.Wording;

/** Dimensional analysis. A column with no unit may have any, so it clashes with none. */
public final class Units {
    private static final Pattern FACTOR =
            Pattern.compile("(^|[*/])\\s*([^*/^]+?)\\s*(?:\\^\\s*(-?\\d{1,2})\\s*)?(?=[*/]|$)");

    /** Two terms of different units that meet. */
    public record Clash(Term one, Term other) {}

    private final Map<Term, Map<String, Double>> declared = new HashMap<>();

    private final Set<Term> checklists;

    /**
     * @param units of inputs and derived columns, such as {@code kg} or {@code m/s^2}
     * @param checklists counts of an expert's own conditions, which may each test a column of another unit
     */
    public Units(Map<Term, String> units, Set<Term> checklists) {
        this.checklists = checklists;
        units.forEach((term, unit) -> {
            Map<String, Double> powers = new TreeMap<>();
            for (Matcher factor = FACTOR.matcher(unit); factor.find(); ) {
                double power = factor.group(3) == null ? 1 : Double.parseDouble(factor.group(3));
                powers.merge(factor.group(2), factor.group(1).equals("/") ? -power : power, Double::sum);
            }
            powers.remove("1");
            powers.values().removeIf(power -> power == 0);
            declared.put(term, powers);
        });
    }

    /** A term's unit in a standard spelling, or the empty text if it is not known. */
    public String of(Term term) {
        return dimension(term)
                .map(powers -> powers.isEmpty()
                        ? "1"
                        : powers.entrySet().stream()
                                .map(power -> power.getKey()
                                        + (power.getValue() == 1 ? "" : "^" + Wording.number(power.getValue())))
                                .collect(Collectors.joining("*")))
                .orElse("");
    }

    /** Where a feature overlays, sums or compares unlike units, in any layer. */
    public Optional<Clash> clash(Feature feature) {
        if (declared.isEmpty()) {
            return Optional.empty();
        }
        List<Member> members = feature.members();
        Stream<Optional<Clash>> overlaid = IntStream.range(
                        0, members.get(0).axes().size())
                .mapToObj(axis -> unlike(
                        members.stream().map(member -> member.axes().get(axis)).toList(), this::stock));
        Stream<Optional<Clash>> compared = feature.regions().stream()
                .flatMap(region -> region.conditions().stream())
                .map(Condition::axes)
                .filter(axes -> axes.size() > 1)
                .distinct()
                .flatMap(axes -> members.stream()
                        .map(member ->
                                unlike(axes.stream().map(member.axes()::get).toList(), this::of)));
        Stream<Optional<Clash>> within = members.stream()
                .flatMap(member -> member.axes().stream())
                .distinct()
                .map(this::clash);
        return Stream.of(overlaid, compared, within)
                .flatMap(found -> found)
                .flatMap(Optional::stream)
                .findFirst();
    }

    /** Where a term sums or compares unlike units. */
    public Optional<Clash> clash(Term term) {
        if (term instanceof Term.Count count && !checklists.contains(count)) {
            return clash(count.of());
        }
        boolean meets = term instanceof Term.Apply apply
                && switch (apply.op()) {
                    case ADD, SUBTRACT, MODULO, MIN, MAX, LESS, AT_MOST, EQUAL, PARITY -> true;
                    default -> false;
                };
        return term.parts().stream()
                .flatMap(part -> clash(part).stream())
                .findFirst()
                .or(() -> meets ? unlike(term.parts(), this::of) : Optional.empty());
    }

    /** A term's unit; or, for a count or a test, which has none, the units of the columns beneath it. */
    private String stock(Term term) {
        return !of(term).isEmpty()
                ? of(term)
                : term.columns().stream()
                        .map(column -> of(new Term.Input(column)))
                        .filter(unit -> !unit.isEmpty())
                        .distinct()
                        .sorted()
                        .collect(Collectors.joining(","));
    }

    private static Optional<Clash> unlike(List<Term> terms, Function<Term, String> unit) {
        List<Term> known =
                terms.stream().filter(term -> !unit.apply(term).isEmpty()).toList();
        return known.stream()
                .filter(term -> !unit.apply(term).equals(unit.apply(known.get(0))))
                .findFirst()
                .map(term -> new Clash(known.get(0), term));
    }

    private Optional<Map<String, Double>> dimension(Term term) {
        if (declared.containsKey(term)) {
            return Optional.of(declared.get(term));
        } else if (declared.isEmpty() || term.parts().isEmpty() || term instanceof Term.Count) {
            return Optional.empty();
        }
        List<Term> parts = term.parts();
        if (!(term instanceof Term.Apply apply)) {
            return dimension(parts.get(0));
        }
        return switch (apply.op()) {
            case ADD, SUBTRACT, MODULO, MIN, MAX, ABS, FLOOR, POSITIVE, EXCEPT ->
                parts.stream().flatMap(part -> dimension(part).stream()).findFirst();
            case MULTIPLY -> product(parts, i -> 1);
            case DIVIDE -> product(parts, i -> 1 - 2 * i);
            case SQRT -> product(parts, i -> 0.5);
            case POWER ->
                parts.get(1) instanceof Term.Constant power ? product(parts, i -> power.value()) : Optional.empty();
            default -> Optional.empty();
        };
    }

    private Optional<Map<String, Double>> product(List<Term> factors, IntToDoubleFunction exponent) {
        Map<String, Double> product = new TreeMap<>();
        for (int i = 0; i < factors.size(); i++) {
            Optional<Map<String, Double>> powers = dimension(factors.get(i));
            if (powers.isEmpty() && !factors.get(i).columns().isEmpty()) {
                return Optional.empty();
            }
            double times = exponent.applyAsDouble(i);
            powers.ifPresent(known -> known.forEach((unit, power) -> product.merge(unit, times * power, Double::sum)));
        }
        product.values().removeIf(power -> power == 0);
        return Optional.of(product);
    }
}
