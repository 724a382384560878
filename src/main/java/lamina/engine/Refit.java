package lamina.engine;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.fit.Block;
import lamina.fit.Centring;
import lamina.fit.Fit;
import lamina.fit.FittedUtilities;
import lamina.fit.Prior;
import lamina.fit.Proposal;
import lamina.fit.ProximalFit;
import lamina.fit.StandardErrors;
import lamina.fit.Study;
import lamina.fit.sums.Vectors;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Model;
import lamina.model.Target;
import lamina.model.Utility;
import lamina.table.Examples;
import lamina.update.PriorModel;

/** Fits a model's features to a search's rows, for training whose target changes as it goes. It must stay of one kind. */
public final class Refit {
    private Refit() {}

    /** Fits them afresh, together with the features that the search forms of what the model leaves unexplained. */
    public static Model extended(Model model, Search search, Examples examples) {
        Study study = search.study();
        return afresh(model, search, withFurther(model, search, study), study, examples);
    }

    /** Moves their utilities towards the rows, as if each rested on so many earlier ones. */
    public static Model revised(Model model, Search search, Examples examples, double inertia) {
        return moved(model, search, model.effects(), search.study(), examples, inertia);
    }

    /** The same, together with the features that the search forms of what the model leaves unexplained. */
    public static Model widened(Model model, Search search, Examples examples, double inertia) {
        Study study = search.study();
        return moved(model, search, withFurther(model, search, study), study, examples, inertia);
    }

    private static List<Effect> withFurther(Model model, Search search, Study study) {
        Model further = search.run(PriorModel.of(model, study).unexplained());
        Map<Feature, Effect> all = new LinkedHashMap<>();
        Stream.concat(model.effects().stream(), further.effects().stream())
                .forEach(effect -> all.putIfAbsent(effect.feature(), effect));
        return List.copyOf(all.values());
    }

    private static Model moved(
            Model model, Search search, List<Effect> all, Study study, Examples examples, double inertia) {
        double unit = study.loss().unit();
        List<Block> blocks = all.stream()
                .map(effect -> study.counted(Proposal.of(effect.feature(), 0))
                        .settled(
                                Vectors.times(1 / unit, Vectors.of(effect.utilities(), Utility::values)),
                                Vectors.times(unit * unit, Vectors.of(effect.utilities(), Utility::precisions))))
                .toList();
        Fit fit = ProximalFit.of(study.start().replacing(List.of(), blocks), inertia);
        return assembled(model, search, all, fit, study, examples);
    }

    /** Tables at single places are shrunk together, as weak effects are. */
    private static Proposal proposal(Feature feature) {
        return new Proposal(feature, Prior.independent(feature.cells()), 0, table(feature));
    }

    private static boolean table(Feature feature) {
        return feature.members().size() == 1 && feature.regions().size() > 1;
    }

    private static Model afresh(Model model, Search search, List<Effect> all, Study study, Examples examples) {
        // The narrowest go in first, so that a wide feature is left with only what they cannot say.
        Map<Integer, List<Effect>> stages = all.stream()
                .collect(Collectors.groupingBy(
                        effect ->
                                2 * effect.feature().members().get(0).axes().size() + (table(effect.feature()) ? 1 : 0),
                        TreeMap::new,
                        Collectors.toList()));
        List<Effect> features = stages.values().stream().flatMap(List::stream).toList();
        Fit fit = study.start();
        for (List<Effect> stage : stages.values()) {
            fit = fit.plus(
                    stage.stream()
                            .map(effect -> study.block(proposal(effect.feature())))
                            .toList(),
                    block -> false);
        }
        return assembled(model, search, features, fit.refitted(), study, examples);
    }

    private static Model assembled(
            Model model, Search search, List<Effect> features, Fit fit, Study study, Examples examples) {
        double[] shares = FittedUtilities.shares(fit);
        StandardErrors errors = new StandardErrors(fit);
        List<Effect> effects = new ArrayList<>();
        for (Effect old : features) {
            int b = effects.size();
            effects.add(new Effect(
                    old.name(),
                    old.feature(),
                    errors.added(
                            FittedUtilities.of(fit.blocks().get(b), fit),
                            fit.blocks().get(b)),
                    old.origin(),
                    shares[b],
                    old.tentative()));
        }
        Target target = model.target();
        return Centring.of(
                new Successor(model, search, study, examples)
                        .with(
                                target.withBaseline(fit.loss().baseline()),
                                FittedUtilities.base(fit),
                                effects,
                                true,
                                examples.total()),
                fit,
                study);
    }
}
