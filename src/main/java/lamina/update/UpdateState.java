package lamina.update;

import java.util.List;
import java.util.stream.Stream;
import lamina.fit.Screening;
import lamina.fit.Study;
import lamina.fit.loss.NumberLoss;
import lamina.model.Effect;
import lamina.model.Member;
import lamina.model.Model;
import lamina.numeric.Mistyped;
import lamina.pls0.closure.PatternGroup;
import lamina.pls0.closure.ShapeScreen;
import lamina.regions.Partition;
import lamina.regions.RegionSet;
import lamina.select.Round;
import lamina.table.Examples;
import org.jspecify.annotations.Nullable;

/**
 * An earlier model, as far as new rows have changed it.
 *
 * @param rows the new ones
 * @param unrevised the current model as it was before its utilities met the new rows
 * @param fixed whether only its numbers may change
 * @param steps the words for what has been done to it, such as "revised"
 */
public record UpdateState(
        Model model, Examples rows, PriorModel current, PriorModel unrevised, boolean fixed, List<String> steps) {
    /** Before the names of the features that the new rows add. */
    public static final String ADDED = "new ";

    /** Each feature with what the new rows say of it, before it has been fitted to them. */
    public List<Recalled> weighed() {
        return model.effects().stream()
                .map(effect -> new Recalled(effect, current.support(effect.name())))
                .toList();
    }

    /** A feature that PLS1 made, open to change again. */
    public RegionSet regionSet(Recalled recalled, double most) {
        Study study = current.unexplained();
        Effect effect = recalled.effect();
        Screening screening = new Screening(
                study, study.start(), effect.feature().members().get(0).axes());
        return new RegionSet(
                Partition.recalled(screening, effect.feature(), effect.utilities()), effect.name(), (int) most, 0);
    }

    /** The layout's lines and squares that are no feature yet, each under a whole table. */
    public List<PatternGroup> lacking(Round round) {
        return ShapeScreen.lines(round.survey(), Integer.MAX_VALUE).stream()
                .map(PatternGroup::new)
                .filter(line -> current.names().stream()
                        .noneMatch(name -> alike(current.feature(name).members(), line.members())))
                .toList();
    }

    /** A place drops out of a line's members when these rows lack one of its values, so most in common is enough. */
    private static boolean alike(List<Member> some, List<Member> others) {
        return some.stream().filter(others::contains).count() > 0.6 * Math.max(some.size(), others.size());
    }

    public TableTrial trial(List<TrialCandidate> candidates) {
        return TableTrial.of(
                unrevised,
                candidates.stream()
                        .map(onTrial -> onTrial.candidate().feature())
                        .toList(),
                rows,
                ADDED + "on trial ");
    }

    /** Each feature as it was, since rows unlike its own are no fair test of it. */
    public List<Recalled> unweighed() {
        return model.effects().stream().map(effect -> new Recalled(effect, 0)).toList();
    }

    public UpdateState shifted() {
        return after("shifted", current);
    }

    /** The new rows whose numeric targets the model misses by far more than any others; nothing for classes. */
    public List<Mistyped> mistyped() {
        return current.study().loss() instanceof NumberLoss loss
                ? List.of(Mistyped.among(loss, loss.atSums(current.scores(), 1).gradient()))
                : List.of();
    }

    public UpdateState without(Mistyped mistyped) {
        return after("cleaned", current.under(((NumberLoss) current.study().loss()).without(mistyped.rows())));
    }

    public Shift shift() {
        return Shift.of(model, rows, current);
    }

    /** With its numbers revised beside additions that are confined to rows like the new ones. */
    public UpdateState extending(Additions additions) {
        return after("joined", current.revisedBeside(additions.model(), ADDED));
    }

    public UpdateState corrected() {
        return after("corrected", current.corrected());
    }

    public UpdateState retiring(Recalled recalled) {
        return after("retired", current.without(recalled.effect().name()));
    }

    public UpdateState adopting(RegionSet set) {
        return after(
                "adopted",
                current.replacing(
                        set.recalled(),
                        set.partition().feature(),
                        set.partition().recalled()));
    }

    public UpdateState revised() {
        return after("revised", steps.contains("shifted") ? current.revisedIndependently() : current.revised());
    }

    public UpdateState trying(TableTrial trial) {
        return after("tried", trial.revised());
    }

    public UpdateState joining(Additions additions) {
        return after("joined", current.joining(additions.model(), ADDED));
    }

    private UpdateState after(String step, PriorModel changed) {
        return new UpdateState(
                model,
                rows,
                changed,
                step.equals("revised") || steps.contains("revised") ? unrevised : changed,
                fixed,
                Stream.concat(steps.stream(), Stream.of(step)).toList());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof UpdateState that && current.equals(that.current);
    }

    /** A model is too large to hash at every step. */
    @Override
    public int hashCode() {
        return steps.hashCode();
    }
}
