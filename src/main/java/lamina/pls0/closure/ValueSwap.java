package lamina.pls0.closure;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.Operator;
import lamina.fit.bins.Scale;
import lamina.model.Member;
import lamina.model.Term;
import lamina.model.wording.Wording;
import org.jspecify.annotations.Nullable;

/**
 * Exchanges values, as black for white, after an optional motion, and gives the image a sign.
 *
 * @param from each value is exchanged with the one at the same place in {@code to}; both lists hold all of them
 */
public record ValueSwap(
        List<String> from,
        List<String> to,
        int sign,
        @Nullable Operator motion) implements Operator {
    private static final int MOST_VALUES = 6;
    /** Values whose frequencies differ more than this are not taken for counterparts. */
    private static final double MOST_IMBALANCE = 1.7;

    /** The exchanges of a scale's values that pair off as many as possible of about equal frequency. */
    static List<ValueSwap> of(Scale scale, int sign, @Nullable Operator motion) {
        List<List<Integer>> pairings = new ArrayList<>();
        if (!scale.numeric() && scale.size() <= MOST_VALUES) {
            pair(scale, 0, new ArrayList<>(), pairings);
        }
        int most = pairings.stream().mapToInt(List::size).max().orElse(0);
        return pairings.stream()
                .filter(codes -> most > 0 && codes.size() == most)
                .limit(3)
                .map(codes -> new ValueSwap(
                        codes.stream()
                                .map(code -> String.valueOf(scale.point(code)))
                                .toList(),
                        IntStream.range(0, most)
                                .mapToObj(i -> String.valueOf(scale.point(codes.get(i ^ 1))))
                                .toList(),
                        sign,
                        motion))
                .toList();
    }

    private static void pair(Scale scale, int code, List<Integer> paired, List<List<Integer>> pairings) {
        if (code == scale.size()) {
            pairings.add(paired);
            return;
        }
        for (int other = code + 1; !paired.contains(code) && other < scale.size(); other++) {
            double ratio = scale.count(code) / (double) scale.count(other);
            if (!paired.contains(other) && ratio < MOST_IMBALANCE && ratio > 1 / MOST_IMBALANCE) {
                pair(
                        scale,
                        code + 1,
                        Stream.concat(paired.stream(), Stream.of(code, other)).toList(),
                        pairings);
            }
        }
        pair(scale, code + 1, paired, pairings);
    }

    @Override
    public String name() {
        String swaps = IntStream.range(0, from.size())
                .filter(i -> from.indexOf(to.get(i)) > i)
                .mapToObj(i -> Wording.text(from.get(i)) + " with " + Wording.text(to.get(i)))
                .collect(Collectors.joining(" and "));
        return (motion == null ? "" : motion.name() + " and ") + "swap " + swaps
                + (sign < 0 ? ", counting against" : "");
    }

    @Override
    public List<Member> images(Member member) {
        return (motion == null ? List.of(member) : motion.images(member))
                .stream()
                        .map(moved -> new Member(
                                moved.axes().stream().map(this::swapped).toList(), sign * moved.sign()))
                        .toList();
    }

    private Term swapped(Term axis) {
        return axis instanceof Term.Swap swap
                        && swap.from().equals(from)
                        && swap.to().equals(to)
                ? swap.of()
                : new Term.Swap(axis, from, to);
    }
}
