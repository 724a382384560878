package lamina.batch;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import lamina.fit.Proposal;
import lamina.fit.SummedBlocks;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Region;
import lamina.model.Term;
import lamina.select.Candidate;
import lamina.select.Described;
import lamina.select.Evaluation;
import lamina.simplify.TableLimit;
import lamina.table.Names;

/**
 * A table with a region for each text that was singled out in one column.
 *
 * @param candidate what the expert's rules see of it. Its figures are the sample's.
 * @param left how many more texts were singled out than it has room for
 */
public record TextTable(Candidate candidate, List<OutlyingText> texts, int left) implements Described {
    /** One for each column, with the texts of most assurance if the expert's limits or the room leave out any. */
    public static List<TextTable> of(List<OutlyingText> singled, List<TableLimit> limits, int room, Evaluation sample) {
        Map<Integer, List<OutlyingText>> columns =
                singled.stream().collect(Collectors.groupingBy(OutlyingText::coded, TreeMap::new, Collectors.toList()));
        List<OutlyingText> best = singled.stream()
                .sorted(Comparator.comparingDouble((OutlyingText text) -> -text.assurance())
                        .thenComparingInt(OutlyingText::coded)
                        .thenComparingInt(OutlyingText::code))
                .limit(room)
                .toList();
        long most =
                (long) limits.stream().mapToDouble(TableLimit::regions).min().orElse(room);
        List<TextTable> tables = new ArrayList<>();
        columns.forEach((coded, all) -> {
            List<OutlyingText> own = best.stream()
                    .filter(text -> text.coded() == coded)
                    .limit(most)
                    .toList();
            if (!own.isEmpty()) {
                Feature feature = new Feature(
                        own.stream()
                                .map(text -> Region.of(new Condition.Among(0, List.of(text.text()), false)))
                                .toList(),
                        List.of(Member.of(new Term.Input(own.get(0).column()))));
                double cost = sample.study().settings().number("feature-cost")
                        + own.stream().mapToDouble(OutlyingText::cost).sum();
                tables.add(new TextTable(
                        Candidate.table(Proposal.of(feature, cost), sample), own, all.size() - own.size()));
            }
        });
        return tables;
    }

    public int coded() {
        return texts.get(0).coded();
    }

    BatchFeature unfitted(BatchStudy study) {
        double[] none = new double[texts.size() * study.loss().outputs()];
        return new BatchFeature(
                SummedBlocks.freed(candidate.block(), none, study.evaluation().study()),
                coded(),
                texts.stream().mapToInt(OutlyingText::code).toArray(),
                true,
                null);
    }

    @Override
    public String describe() {
        return "a table of " + Names.count(texts.size(), "text") + " that all rows set apart: "
                + Names.list(texts.stream().map(OutlyingText::text).toList());
    }
}
