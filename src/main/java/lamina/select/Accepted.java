package lamina.select;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import lamina.model.Feature;
import lamina.model.Term;
import lamina.model.wording.Wording;
import lamina.pls0.Structure;
import lamina.pls0.Superposition;
import lamina.pls0.closure.PatternGroup;
import lamina.pls0.overlay.PatternClass;

/** A feature of the model so far: a candidate that was accepted in a round. Experts' rules may match it. */
public record Accepted(Candidate candidate, double assurance, int round) implements Described {
    /** Every input column that it reads, directly or through derived columns and other features. */
    public List<String> columns() {
        return candidate.columns();
    }

    /** The most input columns that one member reads. */
    public int arity() {
        return candidate.arity();
    }

    /** pattern, class, group, relation, formula or derived. */
    public String level() {
        return candidate.level().label();
    }

    /** pls0, pls1, mrp or hfc. */
    public String method() {
        return candidate.method();
    }

    /** What a higher layer may read of it: the counts of its first regions, or the terms that it is a table over. */
    public List<LayerColumn> layered() {
        return counts().stream().map(LayerColumn::new).toList();
    }

    private List<Term> counts() {
        Feature feature = candidate.feature();
        List<Term> built = feature.members().size() > 1
                ? List.of()
                : feature.members().get(0).axes().stream()
                        .filter(axis -> axis.columns().size() > 1)
                        .toList();
        if (!built.isEmpty()
                || candidate.weak()
                || feature.curve() != null
                || (feature.members().size() == 1 && feature.regions().size() > 1)
                || feature.columns().size() < 2) {
            return built;
        }
        return IntStream.range(
                        0,
                        Math.min(
                                feature.regions().size(),
                                feature.members().get(0).axes().size() == 1 ? 5 : 2))
                .<Term>mapToObj(region -> new Term.Count(feature, region))
                .toList();
    }

    /** Its members on a later round's evidence, with no region yet. They cost next to nothing to name again. */
    public Structure anew(Round later) {
        Structure source = Objects.requireNonNull(candidate.source());
        Superposition again = Superposition.unsplit(later.survey(), source.members(), 1);
        return source instanceof PatternGroup group ? group.anew(again) : new PatternClass(again);
    }

    @Override
    public String describe() {
        return "feature: " + Wording.of(candidate.feature());
    }
}
