package lamina.select;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.fit.Block;
import lamina.fit.Fit;
import lamina.fit.Guidance;
import lamina.fit.Proposal;
import lamina.fit.Study;
import lamina.fit.loss.NumberLoss;
import lamina.model.Term;
import lamina.numeric.Mistyped;

/** The evaluation function so far: the accepted features, fitted together. Each change makes a new one, a step later. */
public final class Evaluation {
    private final Study study;
    private final Fit fit;
    private final int step;
    private final boolean refitted;
    private final Set<Proposal> proven;

    /** The evaluation function with no features. */
    public Evaluation(Study study) {
        this(study, study.start(), 0, true, Set.of());
    }

    private Evaluation(Study study, Fit fit, int step, boolean refitted, Set<Proposal> proven) {
        this.study = study;
        this.fit = fit;
        this.step = step;
        this.refitted = refitted;
        this.proven = proven;
    }

    public Study study() {
        return study;
    }

    public Fit fit() {
        return fit;
    }

    public int step() {
        return step;
    }

    /** Whether all features have been fitted together since the last was accepted. */
    public boolean refitted() {
        return refitted;
    }

    /** The nats that the features leave unexplained; for a numeric target, half a nat a row. */
    public double unexplained() {
        return fit.unexplained();
    }

    public double codeLength() {
        return fit.codeLength();
    }

    /** How many numbers its features fit, with the base and without the corrections. */
    public int numbers() {
        return outputs()
                + fit.blocks().stream()
                        .filter(block -> !block.correction() && !block.fixed())
                        .mapToInt(block -> block.utilities().length)
                        .sum();
    }

    /** Its features, as they were proposed. */
    public List<Proposal> proposals() {
        return fit.blocks().stream().map(Block::proposal).toList();
    }

    public Evaluation accepting(Bid bid) {
        return new Evaluation(study, bid.fit(), step + 1, false, Set.of());
    }

    public Evaluation fittedAs(Fit other) {
        return new Evaluation(study, other, step + 1, true, Set.of());
    }

    /** The start of the search again, without some rows. */
    public Evaluation without(Mistyped mistyped) {
        return new Evaluation(study.under(((NumberLoss) study.loss()).without(mistyped.rows())));
    }

    /** The same features, for a search that goes on under other guidance. */
    public Evaluation guidedBy(Guidance guidance) {
        return new Evaluation(study.guidedBy(guidance), fit, step, refitted, proven);
    }

    /** The start of the search again, with further primitives that are computed from these columns of times. */
    public Evaluation withTimes(List<String> columns, List<Term> terms) {
        return new Evaluation(study.withTimes(columns, terms));
    }

    /** The start of the search again, with further primitives that a sequence gives. */
    public Evaluation withPrimitives(List<Term> terms) {
        return new Evaluation(study.withPrimitives(terms));
    }

    /** The start of the search again, with these places of a sequence among the primitives. */
    public Evaluation withPlaces(List<String> places) {
        return new Evaluation(study.withPlaces(places));
    }

    /** The name of a numeric target's loss, or the empty text for classes. */
    public String errors() {
        return fit.loss() instanceof NumberLoss numbers ? numbers.errors().name() : "";
    }

    /** The likelihood that a shrunken table for each primitive would add to it, in nats, if that is anything. */
    public double additiveGain() {
        return fit.blocks().isEmpty()
                ? Math.max(0, fit.codeLength() - study.additive().codeLength())
                : 0;
    }

    public Evaluation refit() {
        return new Evaluation(study, fit.refitted(), step + 1, true, Set.of());
    }

    /** The number of the model's outputs: 1, or one for each of three or more classes. */
    public int outputs() {
        return fit.loss().outputs();
    }

    /** With the classes that behave alike sharing their evidence; nothing if the expert restricts a class's utilities. */
    public List<Evaluation> withCorrelatedClasses() {
        return study.classesApart()
                ? List.of()
                : List.of(new Evaluation(study, fit.withCorrelatedClasses(), step + 1, true, Set.of()));
    }

    public Evaluation dropping(Drop drop) {
        return new Evaluation(study, drop.rest().refitted(), step + 1, true, drop.proven());
    }

    /** The weak effects that have shrunk to less than this many nats each; nothing if there are none. */
    public List<Drop> faded(double least) {
        Predicate<Block> faded = block -> block.proposal().weak()
                && block.energy() < least + block.proposal().cost();
        return fit.blocks().stream().anyMatch(faded)
                ? List.of(new Drop(fit.minus(faded, block -> false), 0, proven))
                : List.of();
    }

    /** The feature, or all weak effects, that would be missed least; nothing if there are no features. */
    public List<Drop> weakest() {
        Set<Proposal> worthy = Collections.newSetFromMap(new IdentityHashMap<>());
        worthy.addAll(proven);
        List<List<Block>> suspects = new ArrayList<>();
        fit.blocks().stream()
                .filter(block -> !block.proposal().weak() && !proven.contains(block.proposal()))
                .forEach(block -> suspects.add(List.of(block)));
        List<Block> weak =
                fit.blocks().stream().filter(block -> block.proposal().weak()).toList();
        if (!weak.isEmpty() && !proven.contains(weak.get(0).proposal())) {
            suspects.add(weak);
        }
        Drop weakest = null;
        for (List<Block> suspect : suspects) {
            Set<Block> gone = Collections.newSetFromMap(new IdentityHashMap<>());
            gone.addAll(suspect);
            Fit rest = fit.minus(gone::contains, neighbours(suspect));
            double worth = rest.codeLength() - fit.codeLength();
            if (worth > study.settings().number("assurance-to-accept")) {
                suspect.forEach(block -> worthy.add(block.proposal()));
            }
            weakest = weakest == null || worth < weakest.worth() ? new Drop(rest, worth, worthy) : weakest;
        }
        return weakest == null ? List.of() : List.of(weakest);
    }

    /** The feature with all that the model would lose without it as its assurance; nothing if it is not fitted here. */
    public List<Accepted> reassured(Accepted feature) {
        return block(feature).stream()
                .map(block -> fit.minus(block::equals, neighbours(List.of(block))))
                .map(rest -> new Accepted(feature.candidate(), study.assurance(rest, fit), feature.round()))
                .toList();
    }

    /** The same as {@link #plus} for one block, fitted only well enough to rank it. */
    Fit roughlyPlus(Block added) {
        return fit.roughlyPlus(List.of(added), neighbours(List.of(added)));
    }

    /** The fit with more blocks, which the features that they overlap make room for. */
    Fit plus(List<Block> added) {
        return fit.plus(added, neighbours(added));
    }

    /**
     * The best fit with a block: beside the features that read none but its columns, in place of them all, or in place of
     * those that read several.
     */
    Fit inPlace(Block added) {
        Predicate<Block> within = block -> added.columns().containsAll(block.columns())
                && (block.proposal().weak()
                        || !block.proposal().feature().equals(added.proposal().feature()));
        Stream<Fit> replaced = Stream.of(
                        within, within.and(block -> block.columns().size() > 1))
                .filter(gone -> fit.blocks().stream().anyMatch(gone))
                .map(gone -> fittedAs(fit.minus(gone, block -> false)).plus(List.of(added)));
        return Stream.concat(Stream.of(plus(List.of(added))), replaced)
                .min(Comparator.comparingDouble(Fit::codeLength))
                .orElseThrow();
    }

    private Predicate<Block> neighbours(List<Block> blocks) {
        Set<String> columns =
                blocks.stream().flatMap(block -> block.columns().stream()).collect(Collectors.toSet());
        return fit.neighbours(columns, study.settings().number("pricing-work"));
    }

    /** With a fit whose features have not been fitted together as they now are. */
    public Evaluation changedTo(Fit other) {
        return new Evaluation(study, other, step + 1, false, Set.of());
    }

    /** An accepted feature as it is fitted here. */
    public Optional<Block> block(Accepted feature) {
        return fit.blocks().stream()
                .filter(block -> block.proposal().equals(feature.candidate().proposal()))
                .findFirst();
    }
}
