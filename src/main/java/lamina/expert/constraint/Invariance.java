package lamina.expert.constraint;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import lamina.fit.Restriction;
import lamina.model.Feature;
import lamina.model.Member;
import org.jspecify.annotations.Nullable;

/**
 * Operators that never change a prediction, or that exchange two classes. A feature obeys them by being even, with
 * images that count as their members do, or odd, with the images under an exchanging operator counting against.
 *
 * @param exchanging for each operator, whether it exchanges the classes
 * @param outputs of the model
 * @param one an exchanged class's output, if there are more than two classes; {@code other} is its counterpart
 */
public record Invariance(List<Transformation> operators, List<Boolean> exchanging, int outputs, int one, int other) {
    private static final int MOST_MEMBERS = 2000;

    /** Whether features may be odd, for each form that they may take. With two classes, only odd ones exchange them. */
    public List<Boolean> forms() {
        return !exchanging.contains(true) ? List.of(false) : outputs == 1 ? List.of(true) : List.of(true, false);
    }

    /** The index of an operator that the feature breaks, or -1. */
    public int broken(Feature feature) {
        return forms().stream().mapToInt(odd -> broken(feature, odd)).min().orElseThrow();
    }

    private int broken(Feature feature, boolean odd) {
        if (operators.isEmpty()) {
            return -1;
        }
        MemberKeys canonical = new MemberKeys(feature);
        Map<String, Integer> own = canonical.tally(feature.members());
        return IntStream.range(0, operators.size())
                .filter(op -> !own.equals(canonical.tally(feature.members().stream()
                        .map(member -> image(member, op, odd))
                        .toList())))
                .findFirst()
                .orElse(-1);
    }

    /** The members with all their images, in sets that each obey the operators. One that cancels itself is left out. */
    public List<List<Member>> orbits(Feature feature, boolean odd) {
        if (operators.isEmpty()) {
            return feature.members().stream().map(List::of).toList();
        }
        MemberKeys canonical = new MemberKeys(feature);
        Map<String, Integer> signs = new HashMap<>();
        List<List<Member>> orbits = new ArrayList<>();
        for (Member first : feature.members()) {
            List<Member> orbit = new ArrayList<>();
            boolean cancels = false;
            for (Deque<Member> open = new ArrayDeque<>(List.of(first)); !open.isEmpty(); ) {
                Member member = open.poll();
                Integer sign = signs.putIfAbsent(canonical.key(member), member.sign());
                if (signs.size() > MOST_MEMBERS) {
                    return List.of();
                } else if (sign == null) {
                    orbit.add(member);
                    IntStream.range(0, operators.size()).forEach(op -> open.add(image(member, op, odd)));
                }
                cancels |= sign != null && sign != member.sign();
            }
            if (!cancels && !orbit.isEmpty()) {
                orbits.add(orbit);
            }
        }
        return orbits;
    }

    /** With more than two classes, the exchanged ones get equal utilities in an even feature, and opposite ones in an odd. */
    public @Nullable Restriction restriction(Feature feature) {
        return forms().size() == 1 ? null : tie(broken(feature, false) >= 0);
    }

    public @Nullable Restriction baseRestriction() {
        if (!exchanging.contains(true)) {
            return null;
        }
        return outputs == 1 ? (utilities, precisions) -> new double[1] : tie(false);
    }

    private Restriction tie(boolean odd) {
        int sign = odd ? -1 : 1;
        return (utilities, precisions) -> {
            double[] tied = odd ? new double[utilities.length] : utilities.clone();
            for (int at = 0; at < utilities.length; at += outputs) {
                tied[at + one] = (utilities[at + one] + sign * utilities[at + other]) / 2;
                tied[at + other] = sign * tied[at + one];
            }
            return tied;
        };
    }

    private Member image(Member member, int op, boolean odd) {
        return operators.get(op).image(member, odd && exchanging.get(op) ? -1 : 1);
    }
}
