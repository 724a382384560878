package lamina.numeric;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import lamina.fit.Block;
import lamina.fit.Fit;
import lamina.fit.Prior;
import lamina.fit.Proposal;
import lamina.fit.Study;
import lamina.fit.loss.Errors;
import lamina.fit.loss.Loss;
import lamina.fit.loss.NumberLoss;
import lamina.model.Curve;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Op;
import lamina.model.Region;
import lamina.model.Term;
import lamina.model.provenance.Level;
import lamina.model.provenance.Origin;
import lamina.select.Accepted;
import lamina.select.Candidate;
import lamina.select.Described;
import lamina.select.Evaluation;
import lamina.table.Examples;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.NumberColumn;

/**
 * The column to which a numeric target is in proportion. During the search its logarithm is an offset in the loss, so that
 * nothing can drop or bend it. The model has it as a feature: a straight line of slope 1.
 */
public record Exposure(String column) implements Described {
    /** An exposure of 0 counts as this many powers of ten below the least one of training. */
    private static final int NEXT_TO_NOTHING = 9;
    /** The knots lie this far outside the training rows, so that the line reaches that far even if all are equal. */
    private static final int MARGIN = 2;

    /** The same rows, with the column no input to the search. Throws if it cannot be their exposure. */
    public Examples setAside(Examples examples) {
        if (!examples.inputs().names().contains(column)) {
            throw wrong("there is no such input column. "
                    + Names.suggest(column, examples.inputs().names()));
        } else if (!(examples.inputs().column(column) instanceof NumberColumn)) {
            throw wrong("the column is text. Correct the cells that are no numbers, or see --type.");
        }
        if (!(examples.target() instanceof NumberColumn target)) {
            throw wrong("the target " + Names.quote(examples.target().name())
                    + " has classes. Leave the option out, or give --task regress.");
        }
        double[] amounts = amounts(examples);
        double[] targets = target.numbers();
        refuse(
                Arrays.stream(amounts)
                        .filter(amount -> !(amount >= 0 && amount < NumberColumn.BEYOND))
                        .count(),
                "it is missing, negative or infinite");
        refuse(Arrays.stream(targets).filter(number -> number < 0).count(), "the target is negative");
        refuse(
                IntStream.range(0, amounts.length)
                        .filter(row -> amounts[row] == 0 && targets[row] > 0)
                        .count(),
                "it is 0 while the target is not");
        Map<String, String> reasons = new LinkedHashMap<>(examples.setAside());
        reasons.put(column, "named by --exposure");
        return new Examples(
                examples.inputs(),
                target,
                examples.weights(),
                examples.counts(),
                examples.groups(),
                examples.time(),
                reasons,
                examples.prepared());
    }

    private void refuse(long rows, String fault) {
        if (rows > 0) {
            throw wrong(fault + " in " + Names.count(rows, "row") + ". Correct or remove such rows.");
        }
    }

    private InputException wrong(String problem) {
        return new InputException("--exposure " + column + ": " + problem);
    }

    private double[] amounts(Examples examples) {
        return ((NumberColumn) examples.inputs().column(column)).numbers();
    }

    /** Its feature, with the utilities given. */
    public Proposal line(Examples examples) {
        DoubleSummaryStatistics range =
                Arrays.stream(amounts(examples)).filter(amount -> amount > 0).summaryStatistics();
        double least = range.getCount() > 0 ? range.getMin() : 1;
        double floor = Double.parseDouble("1e" + Math.max(-300, (int) Math.floor(Math.log10(least)) - NEXT_TO_NOTHING));
        Term axis = Term.Apply.of(Op.LOG, Term.Apply.of(Op.MAX, new Term.Input(column), new Term.Constant(floor)));
        double low = Math.floor(Math.log(least)) - MARGIN;
        double high = Math.ceil(Math.log(Math.max(least, range.getMax()))) + MARGIN;
        return new Proposal(
                new Feature(
                        List.of(Region.of(Curve.ANY_NUMBER)),
                        List.of(Member.of(axis)),
                        new Curve(List.of(low, high), true, true)),
                Prior.independent(2),
                0,
                false,
                new double[] {low, high});
    }

    /** The start of the search again, for counts at a rate. A row with no exposure says nothing of the rate. */
    public Evaluation start(Evaluation plain) {
        Study study = plain.study();
        NumberLoss loss = (NumberLoss) study.loss();
        double[] amounts = amounts(study.examples());
        double[] weights = loss.weights().clone();
        Arrays.setAll(weights, row -> weights[row] * (amounts[row] > 0 ? 1 : Loss.NO_WEIGHT));
        Term axis = line(study.examples()).feature().members().get(0).axes().get(0);
        return new Evaluation(study.under(loss.weighted(weights)
                .under(Errors.named("count", loss.targets(), loss.targets()))
                .beyond(study.variables().numbers(axis))));
    }

    /** Its feature, for a search that has ended. */
    public Accepted accepted(Evaluation last) {
        return new Accepted(new Candidate(line(last.study().examples()), Level.DERIVED, Origin.GIVEN, last), 0, 0);
    }

    /** With that feature among the others. The scores stay as they are, since the offset has stood for it. */
    public Evaluation joining(Accepted line, Evaluation last) {
        Fit fit = last.fit();
        Block block = line.candidate().block();
        return last.fittedAs(fit.with(List.of(block), fit.scores(), fit.evidence()));
    }

    @Override
    public String describe() {
        return "the target is in proportion to " + Names.quote(column);
    }
}
