package lamina.pls0.closure;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import lamina.fit.Curves;
import lamina.fit.Proposal;
import lamina.fit.bins.Variables;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Op;
import lamina.model.Region;
import lamina.model.Term;
import lamina.model.provenance.Level;
import lamina.select.Candidate;
import lamina.select.Evaluation;

/**
 * The number of neighbouring pairs that show one pattern, under a curve, and perhaps less the same for the other side.
 *
 * @param sides one, or two of which the second counts against
 * @param gain an estimate of the likelihood that a curve over the count would gain, in nats
 * @param cost of naming it
 */
public record NeighbourCount(List<Side> sides, double gain, double cost) {
    private static final int KNOTS = 8;

    /**
     * The pairs whose first place holds one of some values, and whose second holds one of others.
     *
     * @param eitherWay those of the first values that count also with the two places exchanged
     */
    record Side(List<Member> pairs, List<String> first, List<String> eitherWay, List<String> second) {
        Term term() {
            return eitherWay.isEmpty()
                    ? count(first, second)
                    : Term.Apply.of(Op.ADD, count(first, second), count(second, eitherWay));
        }

        private Term count(List<String> one, List<String> other) {
            Region pattern = Region.of(new Condition.Among(0, one, false), new Condition.Among(1, other, false));
            return new Term.Count(new Feature(List.of(pattern), pairs), 0);
        }
    }

    public double assurance() {
        return gain - cost;
    }

    /** Whether it is another count with a value or more left out of the pattern. */
    public boolean within(NeighbourCount other) {
        Side own = sides.get(0);
        Side wider = other.sides.get(0);
        return !own.equals(wider)
                && own.pairs.equals(wider.pairs)
                && wider.first.containsAll(own.first)
                && wider.eitherWay.containsAll(own.eitherWay)
                && wider.second.containsAll(own.second);
    }

    public Candidate candidate(Evaluation evaluation) {
        Variables variables = evaluation.study().variables();
        List<Term> counts = sides.stream().map(Side::term).toList();
        double[] knots = Curves.knots(
                counts.stream()
                        .flatMapToDouble(count -> DoubleStream.of(variables.numbers(count)))
                        .toArray(),
                KNOTS);
        knots = Arrays.stream(knots).map(Math::rint).distinct().toArray();
        int[] all = new int[knots.length];
        Arrays.setAll(all, knot -> knot);
        Proposal curve = Curves.through(counts.get(0), variables, knots, all, cost, false);
        List<Member> members = Stream.concat(
                        Stream.of(Member.of(counts.get(0))),
                        counts.stream().skip(1).map(count -> new Member(List.of(count), -1)))
                .toList();
        return new Candidate(
                new Proposal(curve.feature().withMembers(members), curve.prior(), cost, false),
                Level.GROUP,
                "pls0",
                evaluation);
    }
}
