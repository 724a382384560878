package lamina.expert.constraint;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import lamina.fit.bins.Scale;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Op;
import lamina.model.Term;
import lamina.pls0.UtilityDescriptor;
import lamina.table.NumberColumn;

/** Keys for members under some regions. Members with equal keys always fall in the same region. */
public final class MemberKeys {
    private static final Set<Op> UNORDERED =
            Set.of(Op.ADD, Op.MULTIPLY, Op.MIN, Op.MAX, Op.EQUAL, Op.AND, Op.OR, Op.PARITY);
    /** All axes are taken to be of this one scale, so that any two may change places. */
    private static final Scale ANY = Scale.of(List.of(new NumberColumn("", new double[1])), null);

    private final List<List<Integer>> symmetries;
    private final Map<Term, String> keys = new HashMap<>();

    public MemberKeys(Feature feature) {
        int arity = feature.members().get(0).axes().size();
        symmetries = new UtilityDescriptor(Collections.nCopies(arity, ANY), feature.regions(), 0).symmetries();
    }

    public String key(Member member) {
        List<String> axes = member.axes().stream()
                .map(axis -> keys.computeIfAbsent(axis, this::key))
                .toList();
        return symmetries.stream()
                .map(order -> order.stream().map(axes::get).toList().toString())
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }

    /** How often each key is counted, where that is not zero. */
    Map<String, Integer> tally(List<Member> members) {
        Map<String, Integer> tally = new TreeMap<>();
        members.forEach(member -> tally.merge(key(member), member.sign(), Integer::sum));
        tally.values().removeIf(count -> count == 0);
        return tally;
    }

    private String key(Term term) {
        if (term instanceof Term.Input input) {
            return input.column().length() + ":" + input.column();
        } else if (term instanceof Term.Count count) {
            return "count"
                    + List.of(
                            count.region(),
                            count.of().regions(),
                            new MemberKeys(count.of()).tally(count.of().members()));
        }
        List<String> parts = term.parts().stream().map(this::key).toList();
        if (term instanceof Term.Apply apply) {
            return apply.op().name()
                    + (UNORDERED.contains(apply.op()) ? parts.stream().sorted().toList() : parts);
        } else if (term instanceof Term.Swap swap) {
            return "swap" + parts
                    + swap.from().stream()
                            .sorted()
                            .map(value -> List.of(value, Transformation.swapped(swap, value)))
                            .toList();
        } else if (term instanceof Term.OneOf group) {
            return "among" + parts + group.values();
        } else if (term instanceof Term.Rank rank) {
            return "rank" + parts + rank.order();
        }
        return term instanceof Term.Named ? parts.get(0) : term.toString();
    }
}
