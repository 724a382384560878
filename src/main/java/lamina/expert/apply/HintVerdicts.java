package lamina.expert.apply;

import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.expert.Definition;
import lamina.expert.constraint.Invariance;
import lamina.expert.constraint.Transformation;
import lamina.fit.Fit;
import lamina.fit.Proposal;
import lamina.fit.Study;
import lamina.model.Feature;
import lamina.model.provenance.Origin;
import lamina.select.Candidate;
import lamina.select.Evaluation;

/** Tests each hint against the finished evaluation function. */
public final class HintVerdicts {
    /** The evidence that counts as support, in nats. */
    private static final double FOR = 1;

    /** The evidence that counts as contradiction, in nats. */
    private static final double AGAINST = 2;

    /** The steps that a refit may take for each pass over the neighbouring features. */
    private static final double WORK = 2e6;

    /** What the data said. */
    public enum Support {
        SUPPORTED("supported by the data"),
        CONTRADICTED("not supported: the data contradict it"),
        UNDECIDED("not supported: the data could not tell"),
        UNTRIED("not tried");

        private final String words;

        Support(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }

    /** A verdict, and the features that are built as the hint says. */
    public record Finding(Support verdict, List<Candidate> features) {}

    private final ExpertKnowledge expertise;
    private final Study study;
    private final Fit fit;
    private final List<Candidate> features;

    /** The features are those of the evaluation, most important first. Corrections read almost any column, so they are no evidence for a hint. */
    public HintVerdicts(ExpertKnowledge expertise, Evaluation evaluation, List<Candidate> features) {
        this.expertise = expertise;
        this.study = evaluation.study();
        this.fit = evaluation.fit();
        this.features = features.stream()
                .filter(feature -> !feature.method().equals(Origin.BOOSTING))
                .toList();
    }

    public Finding of(Hint hint) {
        List<Candidate> inspired = features.stream().filter(hint::inspired).toList();
        if (hint.kind().equals("Symmetry")) {
            return operator(hint);
        } else if (inspired.stream().anyMatch(feature -> !feature.weak())) {
            return new Finding(Support.SUPPORTED, inspired);
        } else if (hint.kind().equals("Position")) {
            return new Finding(Support.UNDECIDED, List.of());
        } else if (!hint.usable()
                || (hint.facts().get(0) instanceof Definition
                        && HintTables.fine(hint.terms().get(0), study).isEmpty())) {
            return new Finding(Support.UNTRIED, List.of());
        }
        if (hint.kind().equals("Alike")) {
            return new Finding(shared(hint), List.of());
        }
        Fit rest = without(inspired);
        double worth = rest.codeLength() - fit.codeLength();
        if (worth > FOR) {
            return new Finding(Support.SUPPORTED, inspired);
        }
        double evidence = hint.kind().equals("Together")
                ? HintTables.evidence(HintTables.whole(hint.terms(), study), rest)
                : hint.terms().stream()
                        .mapToDouble(term -> HintTables.evidence(HintTables.whole(List.of(term), study), rest))
                        .max()
                        .orElseThrow();
        return new Finding(worth <= 0 && evidence < -AGAINST ? Support.CONTRADICTED : Support.UNDECIDED, inspired);
    }

    /** Weighs one shared table against none, and against a table each. */
    private Support shared(Hint set) {
        Set<String> columns = set.columns();
        Fit rest = without(features.stream()
                .filter(feature -> feature.arity() == 1 && columns.containsAll(feature.columns()))
                .toList());
        Proposal table = HintTables.shared(set.terms(), study);
        double together = HintTables.gain(table, rest);
        double[] each = set.terms().stream()
                .mapToDouble(term -> HintTables.gain(HintTables.whole(List.of(term), study), rest))
                .toArray();
        if (together > table.cost()
                && together > Arrays.stream(each).map(one -> Math.max(0, one)).sum() + FOR) {
            return Support.SUPPORTED;
        }
        boolean differ = together
                < Arrays.stream(each).map(one -> Math.max(0, one - AGAINST)).sum() - AGAINST;
        return differ || HintTables.evidence(table, rest) < -AGAINST ? Support.CONTRADICTED : Support.UNDECIDED;
    }

    /** An operator is supported by features that are closed under it, and contradicted if closing the most important other one costs more than they gain. */
    private Finding operator(Hint hint) {
        Transformation operator = expertise.named().stream()
                .filter(each -> each.name().equals(hint.name()))
                .findFirst()
                .orElseThrow()
                .forwards();
        Invariance either = new Invariance(List.of(operator), List.of(true), 3, 0, 1);
        List<Candidate> moved = features.stream()
                .filter(feature -> !feature.weak()
                        && feature.feature().specifiers().stream()
                                .anyMatch(member -> !operator.image(member, 1).equals(member)))
                .toList();
        Predicate<Candidate> closed = feature -> hint.inspired(feature) || either.broken(feature.feature()) < 0;
        if (moved.isEmpty() || closed.test(moved.get(0))) {
            return new Finding(
                    moved.isEmpty() ? Support.UNDECIDED : Support.SUPPORTED,
                    moved.stream().filter(closed).toList());
        }
        Proposal chief = moved.get(0).proposal();
        List<Feature> closures = Stream.of(false, true)
                .map(odd -> chief.feature()
                        .withMembers(either.orbits(chief.feature(), odd).stream()
                                .flatMap(List::stream)
                                .toList()))
                .filter(closure -> !closure.members().isEmpty())
                .toList();
        Fit rest = without(List.of(moved.get(0)));
        double loss = closures.stream()
                .mapToDouble(closure -> rest.plus(
                                        List.of(study.block(new Proposal(closure, chief.prior(), chief.cost(), false))),
                                        rest.neighbours(closure.columns(), WORK))
                                .codeLength()
                        - fit.codeLength())
                .min()
                .orElse(0);
        List<Candidate> supporting =
                loss > AGAINST ? List.of() : moved.stream().filter(closed).toList();
        return new Finding(
                loss > AGAINST ? Support.CONTRADICTED : supporting.isEmpty() ? Support.UNDECIDED : Support.SUPPORTED,
                supporting);
    }

    private Fit without(List<Candidate> gone) {
        Set<Proposal> proposals = Collections.newSetFromMap(new IdentityHashMap<>());
        gone.forEach(candidate -> proposals.add(candidate.proposal()));
        Set<String> columns =
                gone.stream().flatMap(candidate -> candidate.columns().stream()).collect(Collectors.toSet());
        return gone.isEmpty()
                ? fit
                : fit.minus(block -> proposals.contains(block.proposal()), fit.neighbours(columns, WORK));
    }
}
