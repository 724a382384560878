package lamina.expert.verdict;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.expert.Propose;
import lamina.expert.apply.Hint;
import lamina.expert.apply.HintTables;
import lamina.fit.Block;
import lamina.fit.Fit;
import lamina.fit.Proposal;
import lamina.fit.Study;
import lamina.fit.loss.NumberLoss;
import lamina.fit.sums.Vectors;
import lamina.model.Feature;
import lamina.model.Prediction;
import lamina.model.Target;
import lamina.model.Term;
import lamina.model.wording.Wording;
import lamina.select.Candidate;
import lamina.table.Column;
import lamina.table.Names;
import lamina.table.TextColumn;

/** Tests the claim that a column predicts: one that is derived, counted, preferred, or the matches of a motif. */
final class ColumnTrials {
    /** With fewer sets of equal inputs than this, their spread cannot be measured. */
    private static final int FEWEST_CLUSTERS = 40;

    /** Of fewer columns in one table, each has enough of its gain to be tested alone. */
    private static final int MANY_FELLOWS = 5;

    /** The most inputs of a whole table that stands in for a feature, and the most such tables. */
    private static final int MOST_JOINED = 3;

    private final Counterfactuals model;
    private final Study study;
    private final List<Hint> hints;
    private final Map<Set<Term>, Double> worths = new HashMap<>();

    ColumnTrials(Counterfactuals model, List<Hint> hints) {
        this.model = model;
        this.study = model.study();
        this.hints = hints;
    }

    /** A motif may be read in several ways. The best counts, and pays for having been chosen. */
    HintTrial of(Hint hint) {
        List<Candidate> features = model.features(hint::inspired);
        List<List<Proposal>> tables = hint.terms().stream()
                .filter(term -> study.variables().of(term).varies())
                .map(term -> List.of(model.single(term).alone(HintTables.cost(study))))
                .toList();
        double chosen = Math.log(tables.size());
        Function<Fit, Fit> added = from -> Counterfactuals.best(
                tables.stream().map(table -> model.after(from, table)).toArray(Fit[]::new));
        Fit start = study.start();
        Fit alone = added.apply(start);
        double unused = features.isEmpty() ? evidence(hint, model.fit(), added.apply(model.fit())) - chosen : 0;
        double opposed = hint.facts().get(0) instanceof Propose ? opposed(hint) : 0;
        return new HintTrial(
                hint,
                features,
                features.isEmpty() ? 0 : worth(hint) - chosen,
                Math.max(unused, evidence(hint, start, alone) - chosen),
                unused > study.settings().number("evidence-to-believe") ? unused : 0,
                opposed,
                opposed > 0 ? 1 : 0,
                effect(alone));
    }

    /** The evidence for the model over one that is blind to the hint, and may use tables of its columns instead. */
    double worth(Hint hint) {
        if (model.features(hint::inspired).isEmpty()) {
            return 0;
        }
        return worths.computeIfAbsent(withFellows(hint), blind -> {
            List<Candidate> reading = model.features(feature -> hints.stream()
                    .anyMatch(other -> other.kind().equals(hint.kind())
                            && blind.containsAll(other.terms())
                            && other.inspired(feature)));
            List<Proposal> standIns = hint.defines()
                    ? model.singles(Counterfactuals.columns(reading), term -> !(term instanceof Term.Named))
                    : List.of();
            Fit dropped = model.without(reading);
            Fit rest = Counterfactuals.best(model.blindTo(blind, reading), dropped);
            // Weak pairs cost nothing to name, yet a screen chose them from many.
            double chosen = reading.stream()
                            .anyMatch(feature ->
                                    feature.weak() && feature.proposal().arity() > 1)
                    ? Math.log(study.variables().primitives().size())
                    : 0;
            List<Proposal> joint = hint.defines() ? jointTables(reading) : List.of();
            UnaryOperator<Fit> helped = fit -> model.helped(model.helped(fit, standIns), joint);
            Fit without = Counterfactuals.best(helped.apply(rest), model.beside(dropped, joint));
            return evidence(hint, without, helped.apply(model.fit())) - chosen;
        });
    }

    /** A column that merely renames or recombines a few inputs says no more than a whole table of those. */
    private List<Proposal> jointTables(List<Candidate> features) {
        return features.stream()
                .map(feature -> model
                        .singles(
                                feature.feature().columns(),
                                term -> !(term instanceof Term.Named)
                                        && term.columns().size() == 1)
                        .stream()
                        .map(table -> table.feature().members().get(0).axes().get(0))
                        .toList())
                .filter(inputs -> inputs.size() > 1 && inputs.size() <= MOST_JOINED)
                .distinct()
                .limit(MOST_JOINED)
                .map(inputs -> HintTables.whole(inputs, study))
                .toList();
    }

    /** Many columns that share one table may each matter too little to show, so they are tested together. */
    private Set<Term> withFellows(Hint hint) {
        List<Candidate> shared = model.features(feature -> feature.memberCount() > 1
                && hint.inspired(feature)
                && feature.feature().specifiers().stream()
                        .anyMatch(member -> member.axes().stream().noneMatch(hint::within)));
        Set<Term> fellows = hints.stream()
                .filter(other ->
                        other.kind().equals(hint.kind()) && shared.stream().anyMatch(other::inspired))
                .flatMap(other -> other.terms().stream())
                .collect(Collectors.toSet());
        return fellows.size() < MANY_FELLOWS * hint.terms().size() ? Set.copyOf(hint.terms()) : fellows;
    }

    /**
     * Any function of some columns, however senseless, sorts rows with equal inputs together, and those tend to err
     * together. So a defined column's gain counts only as far as it holds across such rows.
     */
    private double evidence(Hint hint, Fit without, Fit with) {
        double evidence = model.evidence(without, with);
        double gain = without.evidence().loss() - with.evidence().loss();
        return evidence > 0 && gain > 0 && hint.defines()
                ? evidence - gain * (1 - 1 / designEffect(hint.columns(), without, with))
                : evidence;
    }

    private double designEffect(Set<String> columns, Fit without, Fit with) {
        List<Column> inputs =
                columns.stream().map(study.examples().inputs()::column).toList();
        int outputs = with.loss().outputs();
        double[] change = Vectors.centred(Vectors.plus(with.scores(), -1, without.scores()), outputs);
        Map<List<Object>, Double> byCluster = new LinkedHashMap<>();
        double byRow = Double.MIN_NORMAL;
        for (int row = 0; row < study.variables().rows(); row++) {
            double slope = 0;
            for (int at = row * outputs; at < (row + 1) * outputs; at++) {
                slope += with.evidence().gradient()[at] * change[at];
            }
            List<Object> cells = new ArrayList<>();
            for (Column input : inputs) {
                cells.add(Objects.requireNonNullElse(input.value(row), false));
            }
            byCluster.merge(cells, slope, Double::sum);
            byRow += slope * slope / study.variables().counts()[row];
        }
        double squares =
                byCluster.values().stream().mapToDouble(sum -> sum * sum).sum();
        return byCluster.size() < FEWEST_CLUSTERS ? 1 : Math.max(1, squares / byRow);
    }

    /** The evidence that, fitted side by side, one of a count's conditions raises the prediction and another lowers it. */
    private double opposed(Hint hint) {
        Feature count = ((Term.Count) hint.terms().get(0).parts().get(0)).of();
        List<Proposal> each = count.members().stream()
                .distinct()
                .map(member -> Proposal.of(count.withMembers(List.of(member)), 0))
                .toList();
        Fit rest = model.clearOf(hint.columns());
        Fit all = model.beside(rest, each);
        List<Block> fitted =
                all.blocks().subList(rest.blocks().size(), all.blocks().size());
        Block strongest = Collections.max(fitted, Comparator.comparingDouble(Block::energy));
        return fitted.stream()
                .filter(block -> Vectors.dot(block.utilities(), strongest.utilities()) < 0)
                .max(Comparator.comparingDouble(Block::energy))
                .map(opposite -> Math.max(0, study.assurance(all.minus(opposite::equals, fitted::contains), all)))
                .orElse(0.0);
    }

    /** How far a fit of one table moves the prediction: for many classes, that of the class which it moves most. */
    private String effect(Fit alone) {
        String target = Names.quote(study.examples().target().name());
        if (alone.loss() instanceof NumberLoss numbers) {
            DoubleSummaryStatistics means =
                    Arrays.stream(numbers.means(alone.scores())).summaryStatistics();
            return "Along it, " + target + " ranges from " + rounded(means.getMin(), 3) + " to "
                    + rounded(means.getMax(), 3) + ".";
        }
        List<String> classes = ((TextColumn) study.examples().target()).values();
        int outputs = alone.loss().outputs();
        Target kind = new Target(target, classes, alone.loss().baseline(), null);
        double[] scores = alone.loss().perClass(alone.scores());
        List<DoubleSummaryStatistics> shares =
                classes.stream().map(label -> new DoubleSummaryStatistics()).toList();
        for (int at = 0; at < scores.length; at += outputs) {
            double[] probabilities = Prediction.of(kind, Arrays.copyOfRange(scores, at, at + outputs))
                    .probabilities();
            IntStream.range(0, shares.size()).forEach(label -> shares.get(label).accept(probabilities[label]));
        }
        int label = classes.size() <= 2
                ? kind.baseline().lastIndexOf(Collections.min(kind.baseline())) % classes.size()
                : shares.indexOf(
                        Collections.max(shares, Comparator.comparingDouble(own -> own.getMax() - own.getMin())));
        return "Along it, the share of " + Names.quote(classes.get(label)) + " ranges from "
                + rounded(100 * shares.get(label).getMin(), 2) + "% to "
                + rounded(100 * shares.get(label).getMax(), 2) + "%.";
    }

    private static String rounded(double value, int digits) {
        return Wording.number(
                Double.isFinite(value) ? new BigDecimal(value, new MathContext(digits)).doubleValue() : 0);
    }
}
