package lamina.expert.verdict;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.expert.apply.HintTables;
import lamina.fit.Block;
import lamina.fit.Fit;
import lamina.fit.FittedUtilities;
import lamina.fit.Proposal;
import lamina.fit.Study;
import lamina.fit.bins.Variables;
import lamina.model.Feature;
import lamina.model.Term;
import lamina.model.provenance.Origin;
import lamina.select.Accepted;
import lamina.select.Candidate;
import lamina.select.Evaluation;

/** The model as it is, and as it would be with some of its features taken out or changed. */
final class Counterfactuals {
    /** The steps that the refits of a few hints may each take for a pass over the neighbouring features. More hints share them. */
    private static final double WORK = 2e6;

    private static final int FEW_HINTS = 4;

    private final Study study;
    private final Fit fit;
    private final List<Candidate> features;
    private final double work;
    private final Map<Term, Proposal> tables = new HashMap<>();

    /** Corrections read almost any column, so they are no evidence for a hint. */
    Counterfactuals(Evaluation evaluation, List<Accepted> accepted, int hints) {
        study = evaluation.study();
        fit = evaluation.fit();
        IdentityHashMap<Proposal, Candidate> candidates = new IdentityHashMap<>();
        accepted.forEach(fact -> candidates.put(fact.candidate().proposal(), fact.candidate()));
        double[] shares = FittedUtilities.shares(fit);
        features = IntStream.range(0, shares.length)
                .boxed()
                .sorted(Comparator.comparingDouble(b -> -shares[b]))
                .map(fit.blocks()::get)
                .filter(block -> !block.fixed())
                .map(block -> candidates.get(block.proposal()))
                .filter(feature -> feature != null && !feature.method().equals(Origin.BOOSTING))
                .toList();
        work = Math.max(study.settings().number("pricing-work"), WORK * FEW_HINTS / Math.max(FEW_HINTS, hints));
        study.weakTables()
                .forEach(table ->
                        tables.put(table.feature().members().get(0).axes().get(0), table));
    }

    Study study() {
        return study;
    }

    Fit fit() {
        return fit;
    }

    /** The features that pass a test, the most important first. */
    List<Candidate> features(Predicate<Candidate> test) {
        return features.stream().filter(test).toList();
    }

    /** The model with no feature that reads any of these columns. The other columns of those features get a table each. */
    Fit clearOf(Set<String> columns) {
        List<Candidate> gone = features(feature -> !Collections.disjoint(feature.columns(), columns));
        Set<String> others = new HashSet<>(columns(gone));
        others.removeAll(columns);
        return beside(without(gone), singles(others, term -> true));
    }

    static Predicate<Block> blocksOf(List<Candidate> features) {
        Set<Proposal> proposals = Collections.newSetFromMap(new IdentityHashMap<>());
        features.forEach(feature -> proposals.add(feature.proposal()));
        return block -> proposals.contains(block.proposal());
    }

    static Set<String> columns(List<Candidate> features) {
        return features.stream().flatMap(feature -> feature.columns().stream()).collect(Collectors.toSet());
    }

    /** A shrunken table for each primitive that passes a test, and reads none but these columns. */
    List<Proposal> singles(Set<String> columns, Predicate<Term> test) {
        return study.variables().primitives().stream()
                .filter(primitive -> columns.containsAll(primitive.columns()) && test.test(primitive.term()))
                .map(primitive -> Objects.requireNonNull(tables.get(primitive.term())))
                .toList();
    }

    /** A shrunken table over a term, even if the search no longer builds on it. It must have two values. */
    Proposal single(Term term) {
        return tables.computeIfAbsent(term, study::weakTable);
    }

    /** The model without some features. Those near them are fitted again. */
    Fit without(List<Candidate> gone) {
        return gone.isEmpty() ? fit : fit.minus(blocksOf(gone), fit.neighbours(columns(gone), work));
    }

    /** A fit with those of some tables that it lacks. The features near them are fitted again. */
    Fit beside(Fit start, List<Proposal> added) {
        Set<Feature> present =
                start.blocks().stream().map(block -> block.proposal().feature()).collect(Collectors.toSet());
        List<Block> blocks = added.stream()
                .filter(table -> !present.contains(table.feature()))
                .map(study::counted)
                .toList();
        Set<String> columns =
                blocks.stream().flatMap(block -> block.columns().stream()).collect(Collectors.toSet());
        return blocks.isEmpty() ? start : start.plus(blocks, start.neighbours(columns, work));
    }

    /** A fit with more tables, which take only what it leaves. */
    Fit after(Fit start, List<Proposal> added) {
        return start.plus(added.stream().map(study::counted).toList(), block -> false);
    }

    /**
     * The model in which some terms always have the value that is typical where the chief feature on them counts. A feature that reads other things too keeps what
     * those say, and their part of its cost of naming.
     */
    Fit blindTo(Set<Term> terms, List<Candidate> reading) {
        double[] chief = new double[fit.scores().length];
        int outputs = fit.loss().outputs();
        fit.blocks().stream().filter(blocksOf(reading.subList(0, 1))).forEach(block -> block.design()
                .addTo(chief, block.utilities(), outputs));
        Variables blind = study.variables().holding(terms, row -> chief[row * outputs] != 0);
        List<Block> removed = fit.blocks().stream().filter(blocksOf(reading)).toList();
        List<Block> kept = new ArrayList<>();
        for (Block block : removed) {
            Proposal whole = block.proposal();
            double left = whole.feature().members().stream()
                    .flatMap(member -> member.axes().stream())
                    .flatMap(axis -> leaves(axis, terms))
                    .distinct()
                    .mapToInt(leaf -> terms.contains(leaf) ? 0 : 1)
                    .average()
                    .orElse(0);
            if (left > 0) {
                Proposal part = new Proposal(whole.feature(), whole.prior(), left * whole.cost(), whole.weak());
                kept.add(study.counted(part, blind).succeeding(block, block.utilities()));
            }
        }
        Predicate<Block> near = fit.neighbours(columns(reading), work);
        return fit.replacing(removed, kept).minus(block -> false, near.or(kept::contains));
    }

    private static Stream<Term> leaves(Term term, Set<Term> whole) {
        return term instanceof Term.Input || whole.contains(term)
                ? Stream.of(term)
                : term.parts().stream().flatMap(part -> leaves(part, whole));
    }

    /** The one of shortest code. */
    static Fit best(Fit... fits) {
        return Stream.of(fits).min(Comparator.comparingDouble(Fit::codeLength)).orElseThrow();
    }

    /**
     * The evidence for one fit over another, in nats. The expert named the claim beforehand, so naming one table is free.
     * What the search chose beyond that is still charged for.
     */
    double evidence(Fit without, Fit with) {
        double evidence = study.assurance(without, with)
                + Math.max(0, Math.min(HintTables.cost(study), naming(with) - naming(without)));
        return Double.isFinite(evidence) ? evidence : 0;
    }

    /** The evidence for some features over the model without them. Both may take up a table for each of their columns. */
    double worth(List<Candidate> some) {
        List<Proposal> standIns = singles(columns(some), term -> true);
        return some.isEmpty() ? 0 : evidence(helped(without(some), standIns), helped(fit, standIns));
    }

    /** A fit with stand-ins, if they pay. */
    Fit helped(Fit start, List<Proposal> standIns) {
        return best(start, beside(start, standIns));
    }

    private static double naming(Fit fit) {
        return fit.blocks().stream()
                .mapToDouble(block -> block.proposal().cost())
                .sum();
    }
}
