package lamina.model.wording;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.model.Condition;
import lamina.model.Member;
import lamina.model.Op;
import lamina.model.PlainEvaluator;
import lamina.model.Region;
import lamina.model.Term;

/** Regions in words: at one member's axes, or as a pattern that any of a feature's members may show. */
final class WordingOfRegions {
    private static final int LISTED_NAMES = 3;

    private final WordingOfTerms terms;
    private final WordingOfTimes times;
    private final WholeColumns wholes;
    private final GroupNames groups;

    /** A pattern by itself ({@code x, x, x}) and after a noun ({@code that are x, x, x}). */
    record Pattern(String text, String clause) {}

    /** What is known of the values on an axis, over all the terms that stand there. */
    private record Axis(List<Term> standing, WordingOfValues values, boolean truth, boolean date, List<String> order) {}

    WordingOfRegions(WordingOfTerms terms, WordingOfTimes times, WholeColumns wholes, GroupNames groups) {
        this.groups = groups;
        this.wholes = wholes;
        this.terms = terms;
        this.times = times;
    }

    String at(Region region, List<Term> axes) {
        List<String> statements = region.conditions().stream()
                .map(condition -> at(condition, axes))
                .toList();
        return switch (statements.size()) {
            case 0 -> "otherwise";
            case 1 -> statements.get(0);
            default -> statements.stream().map(WordingOfTerms::conjunct).collect(Collectors.joining(" and "));
        };
    }

    private String at(Condition condition, List<Term> axes) {
        if (condition.axes().size() == 2) {
            return relation(condition, axis -> terms.operand(axes.get(axis)));
        }
        Term term = axes.get(condition.axes().get(0));
        if (condition instanceof Condition.Among among && term instanceof Term.Swap swap) {
            List<String> before = Stream.concat(among.values().stream(), swap.from().stream())
                    .distinct()
                    .filter(value -> among.values().contains(PlainEvaluator.ofText(swap, value)))
                    .toList();
            if (!before.isEmpty()) {
                return at(new Condition.Among(0, before, among.orMissing()), List.of(swap.of()));
            }
        } else if (term instanceof Term.Rank rank && !condition.holdsFor(null)) {
            List<String> values = rank.order().stream()
                    .filter(value -> condition.holdsFor(PlainEvaluator.ofText(rank, value)))
                    .toList();
            return terms.operand(rank.of()) + " is " + WordingOfTerms.alternatives(values);
        } else if (WordingOfValues.truth(term)
                && condition.holdsFor(1.0) != condition.holdsFor(0.0)
                && (!condition.holdsFor(null) || term instanceof Term.Count)) {
            return condition.holdsFor(1.0) ? terms.term(term) : terms.denial(term);
        }
        String value = value(condition, axis(List.of(term)));
        return term instanceof Term.Count count ? terms.howMany(count, value) : terms.operand(term) + " is " + value;
    }

    Pattern pattern(Region region, List<Member> members) {
        List<Condition> conditions = region.conditions();
        int arity = members.get(0).axes().size();
        if (conditions.isEmpty()) {
            return new Pattern("otherwise", "that are anything");
        }
        IntFunction<Axis> axes = axis ->
                axis(members.stream().map(member -> member.axes().get(axis)).toList());
        if (arity == 2
                && conditions.size() == 1
                && conditions.get(0) instanceof Condition.Same same
                && same.left() != same.right()) {
            return new Pattern("equal", "that are equal");
        }
        if (arity == 2
                && conditions.size() == 1
                && conditions.get(0) instanceof Condition.Differ differ
                && differ.left() != differ.right()) {
            String by = Wording.number(differ.by());
            return new Pattern(by + " apart", "that differ by " + by);
        }
        if (conditions.stream().allMatch(condition -> condition.axes().size() == 1)) {
            List<String> cells = IntStream.range(0, arity)
                    .mapToObj(axis -> cell(conditions, axis, axes.apply(axis), arity > 1))
                    .toList();
            boolean wordy = arity > 1 && cells.stream().anyMatch(cell -> cell.contains(" "));
            String text = wordy ? "(" + String.join(", ", cells) + ")" : String.join(", ", cells);
            return new Pattern(text, "that are " + text);
        }
        String text = conditions.stream()
                .map(condition -> condition.axes().size() == 2
                        ? relation(condition, WordingOfRegions::ordinal)
                        : ordinal(condition.axes().get(0)) + " is "
                                + value(condition, axes.apply(condition.axes().get(0))))
                .collect(Collectors.joining(" and "));
        return new Pattern(text, "where " + text);
    }

    private String cell(List<Condition> conditions, int index, Axis axis, boolean inList) {
        String text = conditions.stream()
                .filter(condition -> condition.axes().get(0) == index)
                .map(condition -> value(condition, axis))
                .collect(Collectors.joining(" and also "));
        return text.isEmpty() ? "anything" : inList && text.contains(", ") ? "(" + text + ")" : text;
    }

    private static String ordinal(int axis) {
        int n = axis + 1;
        return n
                + (n % 100 / 10 == 1 || n % 10 > 3
                        ? "th"
                        : List.of("th", "st", "nd", "rd").get(n % 10));
    }

    private Axis axis(List<Term> standing) {
        return new Axis(
                standing,
                standing.stream()
                        .map(WordingOfValues::of)
                        .reduce(WordingOfValues::or)
                        .orElseThrow(),
                standing.stream().allMatch(WordingOfValues::truth),
                standing.stream().allMatch(times::isTime),
                standing.stream().map(WordingOfRegions::order).distinct().count() == 1
                        ? order(standing.get(0))
                        : List.of());
    }

    private static List<String> order(Term term) {
        if (term instanceof Term.Apply apply && (apply.op() == Op.WEEKDAY || apply.op() == Op.MONTH)) {
            return apply.op() == Op.WEEKDAY ? WordingOfTimes.WEEKDAYS : WordingOfTimes.MONTHS;
        }
        return term instanceof Term.Rank rank
                ? rank.order()
                : term instanceof Term.Named named && !(named.of() instanceof Term.Rank)
                        ? order(named.of())
                        : List.of();
    }

    /** A place on a curve over these terms. Unlike a row's value, it may lie between two names. */
    String place(List<Term> standing, double number) {
        Axis axis = axis(standing);
        if (number == Math.rint(number) && number >= 1 && number <= axis.order().size()) {
            return Wording.text(axis.order().get((int) number - 1));
        }
        return axis.date() ? times.threshold(number) : Wording.number(number);
    }

    private static String relation(Condition condition, IntFunction<String> name) {
        String left = name.apply(condition.axes().get(0));
        String right = name.apply(condition.axes().get(1));
        return condition instanceof Condition.Differ differ
                ? left + " differs from " + right + " by " + Wording.number(differ.by())
                : left + (condition instanceof Condition.Same ? " equals " : " is less than ") + right;
    }

    String value(Term term, double number) {
        return value(new Condition.Exactly(0, number), axis(List.of(term)));
    }

    /** What a condition on one axis asks of its value, to follow "is". */
    private String value(Condition condition, Axis axis) {
        String known;
        if (condition instanceof Condition.Among among) {
            if (among.values().isEmpty() && among.orMissing()) {
                return "missing";
            }
            String listed = WordingOfTerms.alternatives(among.values());
            known = groups.ofValues(among.values())
                    .map(name -> name + " (" + listed + ")")
                    .orElse(listed);
        } else if (!axis.order().isEmpty()) {
            List<String> names = axis.order().stream()
                    .filter(text -> condition.holdsFor(axis.order().indexOf(text) + 1.0))
                    .toList();
            boolean calendar =
                    axis.order().equals(WordingOfTimes.WEEKDAYS) || axis.order().equals(WordingOfTimes.MONTHS);
            known = calendar && names.size() > LISTED_NAMES
                    ? names.get(0) + " to " + names.get(names.size() - 1)
                    : WordingOfTerms.alternatives(names);
        } else if (axis.truth() && condition.holdsFor(1.0) != condition.holdsFor(0.0)) {
            known = condition.holdsFor(1.0) ? "true" : "false";
        } else if (condition instanceof Condition.Exactly exactly) {
            known = axis.date() ? WordingOfTimes.value(exactly.value()) : Wording.number(exactly.value());
        } else {
            known = range((Condition.Between) condition, axis);
        }
        return condition.holdsFor(null) ? known + " or missing" : known;
    }

    private String range(Condition.Between between, Axis axis) {
        Double above = between.above();
        Double atMost = between.atMost();
        if (axis.values().whole()) {
            return axis.values().range(above, atMost);
        }
        Optional<String> listed = axis.date() ? Optional.empty() : wholes.range(between, axis.standing());
        if (listed.isPresent()) {
            return listed.get();
        }
        List<String> bounds = new ArrayList<>();
        if (above != null) {
            bounds.add(axis.date() ? "after " + times.threshold(above) : "above " + Wording.number(above));
        }
        if (atMost != null) {
            bounds.add((above == null && !axis.date() ? "at most " : "up to ")
                    + (axis.date() ? times.threshold(atMost) : Wording.number(atMost)));
        }
        return bounds.isEmpty() ? axis.date() ? "any date" : "any number" : String.join(" ", bounds);
    }
}
