package lamina.pls0.closure;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import lamina.fit.Operator;
import lamina.fit.Screening;
import lamina.fit.bins.Variable;
import lamina.model.Member;
import lamina.model.Term;

/** Every way to put columns that were found alike in each other's places: the operator that needs no layout. */
record Permutation(String name, Screening screening, Set<Variable> alike) implements Operator {
    @Override
    public boolean complete() {
        return true;
    }

    @Override
    public List<Member> images(Member member) {
        List<List<Term>> images = List.of(List.of());
        for (Term term : member.axes()) {
            Variable axis = screening.variables().of(term);
            List<Term> choices = alike.contains(axis)
                    ? screening.kind(axis.scale()).stream()
                            .filter(alike::contains)
                            .map(Variable::term)
                            .toList()
                    : List.of(term);
            if ((long) images.size() * choices.size() > 4L * Closure.MOST_MEMBERS) {
                return List.of();
            }
            images = images.stream()
                    .flatMap(start -> choices.stream()
                            .filter(choice -> !start.contains(choice))
                            .map(choice -> Stream.concat(start.stream(), Stream.of(choice))
                                    .toList()))
                    .toList();
        }
        return images.stream().map(axes -> new Member(axes, member.sign())).toList();
    }
}
