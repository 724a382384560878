package lamina.batch.rows;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import lamina.fit.Guidance;
import lamina.fit.bins.Layout;
import lamina.fit.bins.Variables;
import lamina.fit.loss.Loss;
import lamina.fit.sums.CountDesign;
import lamina.fit.sums.Design;
import lamina.fit.sums.SingleDesign;
import lamina.model.Effect;
import lamina.model.InputColumn;
import lamina.model.Model;
import lamina.model.Target;
import lamina.model.Term;
import lamina.model.file.ModelFile;
import lamina.table.Categories;
import lamina.table.Column;
import lamina.table.Examples;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;

/**
 * Counts a model's features in each batch, as the fitter does in one table.
 *
 * @param model as its file has it. Its inputs must know every text and blank of all rows.
 * @param texts further columns, whose known texts are each a region of one more design
 */
public record BatchCoding(String model, List<String> texts, HeaviestRows.Trim trim)
        implements Batches.Coding<RowBatch, CodedBatch> {
    /** Nothing is searched, so only the terms that the features read are computed. */
    private static final Guidance NO_PRIMITIVES = new Guidance() {
        @Override
        public List<Term> primitives(List<Term> inputs) {
            return List.of();
        }
    };

    @Override
    public Function<RowBatch, CodedBatch> start() {
        Model parsed = ModelFile.parse(model, "the sample's model");
        Map<String, InputColumn> inputs =
                parsed.inputs().stream().collect(Collectors.toMap(InputColumn::name, input -> input));
        Map<String, Categories> known = parsed.inputs().stream()
                .collect(Collectors.toMap(InputColumn::name, input -> new Categories(input.values())));
        return batch -> coded(
                parsed,
                batch,
                batch.inputs().stream()
                        .filter(column -> inputs.containsKey(column.name()))
                        .map(column -> column instanceof TextColumn text
                                ? read(
                                        text,
                                        Objects.requireNonNull(inputs.get(text.name())),
                                        Objects.requireNonNull(known.get(text.name())))
                                : column)
                        .toList());
    }

    /** The texts as the model reads them. */
    private static TextColumn read(TextColumn text, InputColumn input, Categories known) {
        int pool = input.unseen() == InputColumn.Unseen.POOLED ? known.code(TextColumn.POOL) : TextColumn.MISSING;
        int[] into = text.values().stream()
                .mapToInt(known::code)
                .map(code -> code == Categories.UNSEEN ? pool : code)
                .toArray();
        return new TextColumn(
                text.name(),
                input.values(),
                Arrays.stream(text.codes())
                        .map(code -> code < 0 ? code : into[code])
                        .toArray());
    }

    private CodedBatch coded(Model parsed, RowBatch batch, List<Column> columns) {
        Examples rows = Examples.of(columns, batch.target());
        double[] counts = Objects.requireNonNullElse(batch.counts(), rows.counts());
        Variables variables = Variables.of(rows, NO_PRIMITIVES, Layout.NONE, List.of());
        List<Design> designs = new ArrayList<>();
        List<long[]> support = new ArrayList<>();
        List<boolean[]> lacking = new ArrayList<>();
        for (Effect effect : parsed.effects()) {
            Design design = Design.of(effect.feature(), variables);
            support.add(design.support(counts));
            designs.add(design instanceof CountDesign counted ? counted.withoutSupport() : design);
            boolean[] own = new boolean[effect.feature().members().get(0).axes().size()];
            effect.defined()
                    .forEach(axis -> own[axis] = effect.feature().members().stream()
                            .anyMatch(member ->
                                    variables.of(member.axes().get(axis)).hasMissing()));
            lacking.add(own);
        }
        for (String name : texts) {
            TextColumn text = (TextColumn) rows.inputs().column(name);
            int size = text.values().size();
            designs.add(SingleDesign.of(
                    (first, length, into) ->
                            Arrays.setAll(into, row -> text.codes()[row] < 0 ? size : text.codes()[row]),
                    text.size(),
                    size));
        }
        Target target = parsed.target();
        double[] targets = target.numeric()
                ? ((NumberColumn) batch.target()).numbers().clone()
                : batch.byLabel(target.classes()::indexOf);
        double[] weights = new double[targets.length];
        for (int row = 0; row < targets.length; row++) {
            weights[row] = counts[row] * Math.min(trim.most(), trim.factor() * batch.weight(row));
            if (!parsed.provenance().mistyped().isEmpty()
                    && parsed.provenance().mistyped().contains(targets[row])) {
                targets[row] = target.baseline().get(0);
                weights[row] *= Loss.NO_WEIGHT;
            }
        }
        return new CodedBatch(
                designs,
                support,
                lacking,
                target.numeric() ? targets : new double[0],
                target.numeric() ? new byte[0] : labels(targets),
                Arrays.stream(weights).allMatch(weight -> weight == 1) ? null : weights,
                batch.counts(),
                batch.groups());
    }

    private static byte[] labels(double[] classes) {
        byte[] labels = new byte[classes.length];
        for (int row = 0; row < labels.length; row++) {
            labels[row] = (byte) (int) classes[row];
        }
        return labels;
    }
}
