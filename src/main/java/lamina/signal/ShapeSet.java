package lamina.signal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.fit.Block;
import lamina.fit.Fit;
import lamina.fit.Prior;
import lamina.fit.Proposal;
import lamina.fit.Settings;
import lamina.fit.Study;
import lamina.fit.sums.ScoreDesign;
import lamina.model.Feature;
import lamina.model.Region;
import lamina.model.Term;
import lamina.model.provenance.Level;
import lamina.select.Accepted;
import lamina.select.Candidate;
import lamina.select.Described;
import lamina.select.Evaluation;
import lamina.select.LayerColumn;
import lamina.table.Names;

/**
 * The shapes that a trial ends in. A few that paid for their names become primitives. Many that pay only together get a
 * straight line each. Those lines fit their own rows too well to search beside, so until the search ends one stand-in holds
 * their place, which adds to each row what they would if they had never seen it.
 */
public final class ShapeSet implements Described {
    private final SignalRows rows;
    private final Set<Term> resting;
    private final ShapeLines lines;
    private final boolean named;
    private final double factor;
    private final double assurance;
    private final double lead;
    private final List<Candidate> candidates;
    private final Candidate standIn;

    private ShapeSet(SignalRows rows, Set<Term> resting, ShapeLines lines, boolean named, double cost) {
        this.rows = rows;
        this.resting = resting;
        this.lines = lines;
        this.named = named;
        Calibration calibration = Calibration.of(lines.scores(), rows.others());
        factor = calibration.factor();
        assurance = calibration.gain() - cost;
        lead = assurance - Math.max(0, rows.others().codeLength() - rows.rival().codeLength());
        Evaluation start = new Evaluation(rows.study());
        double unit = rows.study().loss().unit();
        candidates = lines.proposals(factor * unit).stream()
                .map(line -> Candidate.unpriced(line, Level.GROUP, "pls0", start))
                .toList();
        int outputs = start.outputs();
        double[] identity = new double[outputs * outputs];
        IntStream.range(0, outputs).forEach(k -> identity[k * outputs + k] = factor * unit);
        Feature all = new Feature(
                Collections.nCopies(outputs, Region.of()),
                candidates.stream().map(line -> line.feature().members().get(0)).toList());
        standIn = Candidate.unpriced(
                new Proposal(all, Prior.independent(outputs), cost, false, identity), Level.GROUP, "pls0", start);
    }

    /** Shapes that were chosen for the target itself, at this cost. */
    static ShapeSet named(SignalRows rows, Set<Term> resting, List<MeasuredShape> few, double cost) {
        return new ShapeSet(rows, resting, new ShapeLines(rows, few, rows.targets(), 0, new double[0][]), true, cost);
    }

    /**
     * Shapes that match a fuller fit.
     *
     * @param fitted what that fit says at each row of the bank
     * @param heldOut what it says at each row of the sample without that row
     * @param unexplained the share of the squares that it then leaves
     */
    static ShapeSet imitating(
            SignalRows rows,
            Set<Term> resting,
            List<MeasuredShape> measures,
            Targets fitted,
            double[][] heldOut,
            double unexplained) {
        Settings settings = rows.study().settings();
        double ridge = settings.number("shape-shrinkage") * fitted.weight() * unexplained;
        double error = unexplained
                * rows.targets().squares()
                * fitted.weight()
                / rows.targets().weight();
        ForwardSelection selection = new ForwardSelection(measures, fitted, ridge);
        int limit = settings.count("max-features");
        while (selection.count() < Math.min(settings.count("most-shapes"), limit > 0 ? limit : Integer.MAX_VALUE)
                && selection.nextGain() > settings.number("least-shape-gain") * error / fitted.freedom()) {
            selection.takeNext();
        }
        return new ShapeSet(
                rows,
                resting,
                new ShapeLines(rows, selection.chosen(), fitted, ridge, heldOut),
                false,
                settings.number("shapes-cost"));
    }

    /** Whether each of its shapes paid for its own name. */
    public boolean named() {
        return named;
    }

    /** The likelihood that it gains beside the columns outside the signals, less its cost, in nats. */
    public double assurance() {
        return assurance;
    }

    /** How far that is ahead of a shrunken table for each place, in nats. */
    public double lead() {
        return lead;
    }

    /** A line over each shape, for the gate. They have no assurance of their own. */
    public List<Candidate> candidates() {
        return candidates;
    }

    /** What holds the lines' place among the features until the search ends. */
    public Candidate standIn() {
        return standIn;
    }

    /** The bank again, without these candidates' shapes. */
    public ShapeBank refusing(ShapeBank bank, List<Candidate> refused) {
        return bank.without(refused.stream().map(ShapeSet::shape).collect(Collectors.toSet()));
    }

    private static Term shape(Candidate line) {
        return line.feature().members().get(0).axes().get(0);
    }

    /** The study that it was chosen on. */
    public Study study() {
        return rows.study();
    }

    /** Its shapes, as columns from which a lineage can go on. */
    public List<LayerColumn> columns() {
        return candidates.stream().map(ShapeSet::shape).map(LayerColumn::new).toList();
    }

    /** The start of the search again, with its shapes as primitives. */
    public Evaluation asPrimitives() {
        List<Term> shapes = candidates.stream().map(ShapeSet::shape).toList();
        return new Evaluation(rows.study()
                .exchanging(
                        shapes,
                        resting.stream()
                                .filter(place -> !shapes.contains(place))
                                .collect(Collectors.toSet())));
    }

    /** The start of the search again, with the stand-in as its first feature. */
    public Evaluation standingIn() {
        Study study = rows.study().exchanging(List.of(), resting);
        Evaluation start = new Evaluation(study);
        int outputs = start.outputs();
        Block block = Block.standingIn(standIn.proposal(), new ScoreDesign(lines.scores(), outputs), study.loss());
        return start.fittedAs(start.fit().plus(List.of(block), other -> false));
    }

    /** The lines, as features of the model. */
    public List<Accepted> accepted() {
        return candidates.stream().map(line -> new Accepted(line, assurance, 0)).toList();
    }

    /** The evaluation at the end of a search, with the lines in the stand-in's place. */
    public Evaluation unfolded(Evaluation last) {
        Fit fit = last.fit();
        List<Block> blocks = new ArrayList<>();
        for (int line = 0; line < candidates.size(); line++) {
            Block block = candidates.get(line).block();
            blocks.add(block.settled(fit.loss().perDirection(block.utilities()), lines.precisions(line, factor)));
        }
        return last.fittedAs(fit.replacing(
                fit.blocks().stream()
                        .filter(block -> block.proposal().equals(standIn.proposal()))
                        .toList(),
                blocks));
    }

    @Override
    public String describe() {
        return String.format(
                Locale.ROOT,
                "%s%s; %s, which is %.1f more than a table for each place has",
                Names.count(candidates.size(), "shape"),
                named ? "" : " that predict as all do together",
                Described.assurance(assurance),
                lead);
    }
}
