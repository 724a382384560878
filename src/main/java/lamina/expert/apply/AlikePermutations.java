package lamina.expert.apply;

import java.util.List;
import java.util.function.IntUnaryOperator;
import lamina.fit.Operator;
import lamina.model.Member;
import lamina.model.Term;

/** The permutations of an Alike set. An exchange of two neighbours and a turn of the ring generate them all. */
record AlikePermutations(String name, List<Term> set) implements Operator {
    @Override
    public List<Member> images(Member member) {
        return set.size() < 2
                ? List.of()
                : List.of(moved(member, at -> at < 2 ? 1 - at : at), moved(member, at -> (at + 1) % set.size()));
    }

    private Member moved(Member member, IntUnaryOperator to) {
        return new Member(
                member.axes().stream()
                        .map(axis -> set.contains(axis) ? set.get(to.applyAsInt(set.indexOf(axis))) : axis)
                        .toList(),
                member.sign());
    }
}
