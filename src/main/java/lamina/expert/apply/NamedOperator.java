package lamina.expert.apply;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import lamina.expert.Knowledge;
import lamina.expert.KnowledgeException;
import lamina.expert.Swap;
import lamina.expert.Symmetry;
import lamina.expert.constraint.Transformation;
import lamina.fit.Operator;
import lamina.model.Member;
import lamina.model.Term;
import lamina.table.Column;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;

/**
 * The Symmetry and Swap facts of one name. Steps that form an open chain are closed into a ring, so one step from a to b
 * exchanges them.
 *
 * @param forwards the whole permutation, as Invariant needs it
 * @param last where a chain of three or more columns ends: closure stops there, as a shift does; so too at {@code first}
 * @param values the texts that it exchanges
 */
record NamedOperator(
        String name,
        List<Knowledge> facts,
        Transformation forwards,
        Transformation backwards,
        Set<String> first,
        Set<String> last,
        Set<String> values) {
    static List<NamedOperator> all(List<Knowledge> facts, NameResolver names) {
        Map<String, List<Knowledge>> named = new LinkedHashMap<>();
        for (Knowledge fact : facts) {
            String name = fact instanceof Symmetry step ? step.name() : fact instanceof Swap step ? step.name() : null;
            if (name != null) {
                named.computeIfAbsent(name, unused -> new ArrayList<>()).add(fact);
            }
        }
        return named.entrySet().stream()
                .map(steps -> of(steps.getKey(), steps.getValue(), names))
                .toList();
    }

    static NamedOperator of(String name, List<Knowledge> facts, NameResolver names) {
        Map<String, String> steps = new LinkedHashMap<>();
        for (Symmetry step : Knowledge.only(Symmetry.class, facts)) {
            if (names.input(step, step.from()).getClass()
                    != names.input(step, step.to()).getClass()) {
                throw new KnowledgeException(step, step.describe() + ", but one is text and the other a number.");
            }
            steps.put(step.from(), step.to());
        }
        Map<String, String> columns = closed(steps);
        Set<String> first = new HashSet<>();
        Set<String> last = new HashSet<>();
        columns.forEach((from, to) -> {
            if (!steps.containsKey(from) && !from.equals(steps.get(to))) {
                last.add(from);
                first.add(to);
            }
        });
        Map<String, UnaryOperator<Term>> there = new HashMap<>();
        Map<String, String> texts = exchanges(Knowledge.only(Swap.class, facts), names, there);
        Map<String, UnaryOperator<Term>> back = new HashMap<>(there);
        for (Column column : names.inputs()) {
            if (column instanceof TextColumn text && text.values().stream().anyMatch(texts::containsKey)) {
                there.put(column.name(), Transformation.swapping(texts));
                back.put(column.name(), Transformation.swapping(inverse(texts)));
            }
        }
        // A column that happens to lack the values must still be read as its counterparts are.
        for (int pass = 0; pass < (there.isEmpty() ? 0 : columns.size()); pass++) {
            columns.forEach((from, to) -> Stream.of(there, back)
                    .filter(views -> views.containsKey(from))
                    .forEach(views -> views.putIfAbsent(to, views.get(from))));
        }
        return new NamedOperator(
                name,
                facts,
                new Transformation(columns, there),
                new Transformation(inverse(columns), back),
                first,
                last,
                texts.keySet());
    }

    /** The texts that the steps exchange. Steps on numbers go to {@code views}, for the columns that hold no other numbers. */
    private static Map<String, String> exchanges(
            List<Swap> swaps, NameResolver names, Map<String, UnaryOperator<Term>> views) {
        Set<Double> numbers = new HashSet<>();
        Set<Double> sums = new HashSet<>();
        for (Swap swap : swaps) {
            if (swap.from() instanceof Number from && swap.to() instanceof Number to) {
                double sum = from.doubleValue() + to.doubleValue();
                numbers.addAll(List.of(from.doubleValue(), to.doubleValue(), sum / 2, Double.NaN));
                sums.add(sum);
            }
        }
        for (Column column : names.inputs()) {
            if (sums.size() == 1
                    && column instanceof NumberColumn own
                    && Arrays.stream(own.numbers()).allMatch(numbers::contains)) {
                views.put(
                        column.name(), Transformation.reflecting(sums.iterator().next()));
            }
        }
        Map<String, String> texts = new LinkedHashMap<>();
        for (Swap swap : swaps) {
            if (views.isEmpty() || !(swap.from() instanceof Number && swap.to() instanceof Number)) {
                String what = swap.from() instanceof Number
                        ? "a value of a text column, or of a column of only such numbers"
                        : "a value of any text column";
                String from = NameResolver.value(swap, swap.from(), names.texts(), what);
                String to = NameResolver.value(swap, swap.to(), names.texts(), what);
                if (!to.equals(texts.get(from)) && (texts.containsValue(to) || texts.put(from, to) != null)) {
                    throw new KnowledgeException(
                            swap, swap.describe() + ", but another of its steps starts or ends at the same value.");
                }
            }
        }
        return closed(texts);
    }

    private static Map<String, String> closed(Map<String, String> steps) {
        Map<String, String> ring = new LinkedHashMap<>(steps);
        for (String start : steps.keySet()) {
            if (!steps.containsValue(start)) {
                String end = start;
                while (steps.containsKey(end)) {
                    end = steps.get(end);
                }
                ring.put(end, start);
            }
        }
        return ring;
    }

    private static Map<String, String> inverse(Map<String, String> steps) {
        Map<String, String> inverse = new LinkedHashMap<>();
        steps.forEach((from, to) -> inverse.put(to, from));
        return inverse;
    }

    /** The rings of columns that it moves into each other. */
    List<List<String>> rings() {
        Set<String> seen = new HashSet<>();
        List<List<String>> rings = new ArrayList<>();
        for (String start : forwards.columns().keySet()) {
            List<String> ring = new ArrayList<>();
            for (String at = start; seen.add(at); at = forwards.columns().getOrDefault(at, at)) {
                ring.add(at);
            }
            rings.add(ring);
        }
        return rings.stream().filter(ring -> ring.size() > 1).toList();
    }

    /** As closure tries it: with images that count for, and with images that count against. */
    List<Operator> operators() {
        return List.of(new Signed(name, this, 1), new Signed(name + ", counting against", this, -1));
    }

    private record Signed(String name, NamedOperator of, int sign) implements Operator {
        @Override
        public List<Member> images(Member member) {
            List<Member> images = new ArrayList<>();
            if (Collections.disjoint(member.columns(), of.last)) {
                images.add(of.forwards.image(member, sign));
            }
            if (Collections.disjoint(member.columns(), of.first)) {
                images.add(of.backwards.image(member, sign));
            }
            return images;
        }
    }
}
