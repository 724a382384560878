package lamina.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.Planted;
import lamina.model.Curve;
import lamina.model.Effect;
import lamina.model.Evaluator;
import lamina.model.Feature;
import lamina.model.InputColumn;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.PlainEvaluator;
import lamina.model.RandomModels;
import lamina.model.Region;
import lamina.model.Target;
import lamina.model.Term;
import lamina.model.Utility;
import lamina.model.provenance.Level;
import lamina.model.provenance.Origin;
import lamina.model.provenance.RulePlace;
import lamina.model.window.Pool;
import lamina.model.window.Stretch;
import lamina.model.window.WeightTable;
import lamina.model.window.WordTable;
import lamina.table.Table;
import lamina.table.TextColumn;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

class LetterExportTest {
    @Test
    void exportedRulesScoreMotifsSharesAndWordsAsPredictDoes() throws Exception {
        Random random = new Random(1);
        Term.Input seq = new Term.Input("seq");
        List<String> bases = List.of("A", "C", "G", "T");
        WeightTable weighted = new WeightTable(
                seq,
                bases,
                Stream.generate(() -> random.doubles(4, 0, 2).boxed().toList())
                        .limit(5)
                        .toList(),
                true);
        List<Term> terms = List.of(
                new Term.Pooled(weighted, Stretch.ALL, Pool.SOFT_BEST),
                new Term.Pooled(weighted, new Stretch(-9, -2), Pool.BEST),
                WeightTable.plain(seq, List.of(List.of("A"), List.of(), List.of("C", "T")), false)
                        .matches(new Stretch(2, 12)),
                WeightTable.share(seq, List.of("C", "G")),
                WeightTable.length(seq),
                new Term.Pooled(
                        new WordTable(seq, Map.of("AC", 3.0, "A.T", -2.0, "GG", 1.0), true), Stretch.ALL, Pool.MEAN));
        Model sample = RandomModels.of(1).model();
        Origin origin =
                new Origin(Level.DERIVED, "pls0", List.of(), 1, new RulePlace("Test", "test.drl", 1), List.of());
        DoubleFunction<Utility> utility = value -> new Utility(List.of(value), List.of(1.0), 1);
        Model model = new Model(
                new Target("y", List.of(), List.of(0.0), null),
                List.of(new InputColumn("seq", InputColumn.Type.SEQUENCE, bases, null, true, InputColumn.Unseen.NEW)),
                utility.apply(0),
                terms.stream()
                        .map(term -> new Effect(
                                "f" + terms.indexOf(term),
                                new Feature(
                                        List.of(Region.of(Curve.ANY_NUMBER)),
                                        List.of(Member.of(term)),
                                        new Curve(List.of(0.0, 10.0), true, true)),
                                List.of(utility.apply(1), utility.apply(5 + random.nextInt(9))),
                                origin,
                                0,
                                false))
                        .toList(),
                sample.provenance());
        List<String> cells = IntStream.range(0, 60)
                .mapToObj(row -> row == 0 ? null : "A" + Planted.letters(random, "ACGTACGTacguN .", row / 2, ""))
                .toList();
        Table table = new Table(List.of(TextColumn.of("seq", cells)), cells.size());
        new PlainSession().assertAgrees(model, table, table);
        double[][] quick = Evaluator.of(model).outputs(table);
        IntStream.range(0, table.rows()).forEach(row -> assertThat(quick[row])
                .containsExactly(PlainEvaluator.outputs(model, table.row(row)), Offset.offset(1e-9)));
    }
}
