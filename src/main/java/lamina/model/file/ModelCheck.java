package lamina.model.file;

import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.model.Condition;
import lamina.model.Curve;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.InputColumn;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.Region;
import lamina.model.Target;
import lamina.model.Term;
import lamina.model.Utility;
import lamina.model.provenance.ErrorQuantiles;
import lamina.model.provenance.Firing;
import lamina.model.window.Filter;
import lamina.model.window.LetterWindow;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.TextColumn;
import org.jspecify.annotations.Nullable;

/** Checks that a model from a file is whole and consistent, so that whatever uses it need not. */
final class ModelCheck {
    private final Function<String, InputException> refusal;
    private final Set<String> inputs = new HashSet<>();
    private final Set<String> sequences = new HashSet<>();
    private final Map<Class<?>, List<RecordComponent>> components = new HashMap<>();

    private ModelCheck(Function<String, InputException> refusal) {
        this.refusal = refusal;
    }

    static void check(Model model, Function<String, InputException> refusal) {
        ModelCheck check = new ModelCheck(refusal);
        check.whole(model);
        check.target(model.target());
        for (InputColumn input : model.inputs()) {
            check.require(check.inputs.add(input.name()), "two inputs are called " + Names.quote(input.name()));
            if (input.type() == InputColumn.Type.SEQUENCE) {
                check.sequences.add(input.name());
                check.require(
                        input.values().stream().allMatch(letter -> letter.codePointCount(0, letter.length()) == 1),
                        "the values of the sequence " + Names.quote(input.name()) + " are not single letters");
            }
        }
        for (InputColumn input : model.inputs()) {
            check.require(
                    input.unseen() != InputColumn.Unseen.POOLED
                            || input.values().contains(TextColumn.POOL),
                    Names.quote(input.name()) + " lacks its pool of rare values");
        }
        model.provenance()
                .coverage()
                .forEach((column, coverage) -> check.require(
                        coverage.deciles() != null
                                && coverage.shares() != null
                                && coverage.deciles().size() % 11 == 0,
                        "the coverage of " + Names.quote(column) + " is incomplete"));
        ErrorQuantiles errors = model.provenance().errors();
        check.require(
                errors == null
                        || (errors.sound()
                                && model.target().numeric()
                                && (errors.power() == 0 || model.target().link() == Target.Link.LOG)),
                "the quantiles of its errors are incomplete, or do not fit its target");
        model.provenance()
                .heldOut()
                .ifPresent(held -> check.require(held.searches() > 0, "its estimate has no search"));
        check.utility(model.base(), model.target(), "the base");
        Set<String> names = new HashSet<>();
        for (Effect effect : model.effects()) {
            check.require(names.add(effect.name()), "two features are called " + Names.quote(effect.name()));
            check.effect(effect, model.target(), "feature " + Names.quote(effect.name()));
        }
    }

    /** Every part that is not marked as optional is there. */
    private void whole(Object part) {
        if (part instanceof List<?> list) {
            list.forEach(this::whole);
        } else if (part instanceof Record) {
            for (RecordComponent component :
                    components.computeIfAbsent(part.getClass(), type -> List.of(type.getRecordComponents()))) {
                Object value = read(component, part);
                if (value != null) {
                    whole(value);
                } else {
                    require(
                            component.getAnnotatedType().isAnnotationPresent(Nullable.class),
                            "it lacks " + Names.quote(component.getName()));
                }
            }
        }
    }

    private static @Nullable Object read(RecordComponent component, Object owner) {
        try {
            return component.getAccessor().invoke(owner);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("the records of a model are public", e);
        }
    }

    private void target(Target target) {
        List<String> classes = target.classes();
        require(new HashSet<>(classes).size() == classes.size(), "two classes have one name");
        require(classes.size() != 1, "it has a single class");
        require(
                target.baseline().size() == Math.max(1, classes.size()) && finite(target.baseline()),
                "the baseline does not fit the classes");
        require(target.numeric() || target.link() == Target.Link.IDENTITY, "only a numeric target has a link");
        Target.Threshold threshold = target.threshold();
        require(
                threshold == null
                        || (classes.contains(threshold.label())
                                && threshold.probability() >= 0
                                && threshold.probability() <= 1),
                "the threshold needs one of the classes and a probability from 0 to 1");
    }

    private void effect(Effect effect, Target target, String owner) {
        feature(effect.feature(), owner);
        require(effect.utilities().size() == effect.feature().cells(), owner + " needs one utility per region or knot");
        effect.utilities().forEach(utility -> utility(utility, target, owner));
        require(
                effect.average().size() == target.outputs() && finite(effect.average()),
                owner + " needs one finite average per output");
        require(
                effect.defined().stream()
                        .allMatch(axis -> axis >= 0
                                && axis
                                        < effect.feature()
                                                .members()
                                                .get(0)
                                                .axes()
                                                .size()),
                owner + " names an axis that its members lack");
        List<Firing> lineage = effect.origin().lineage();
        for (int firing = 0; firing < lineage.size(); firing++) {
            for (int parent : lineage.get(firing).parents()) {
                require(parent >= 0 && parent < firing, owner + " has a firing that comes before its parent");
            }
        }
    }

    private void utility(Utility utility, Target target, String owner) {
        require(
                utility.values().size() == target.outputs()
                        && utility.precisions().size() == target.outputs()
                        && finite(utility.values()),
                owner + " needs one finite value and one precision per output");
        List<Double> errors = utility.errors();
        require(
                errors == null || (errors.size() == target.outputs() && finite(errors)),
                owner + " needs one finite error per output");
    }

    private void feature(Feature feature, String owner) {
        require(!feature.members().isEmpty() && !feature.regions().isEmpty(), owner + " has no members or no regions");
        int axes = feature.members().get(0).axes().size();
        for (Member member : feature.members()) {
            require(member.axes().size() == axes, owner + " has members of different lengths");
            require(member.sign() == 1 || member.sign() == -1, owner + " has a sign that is neither 1 nor -1");
            member.axes().forEach(axis -> term(axis, owner));
        }
        Curve curve = feature.curve();
        require(
                curve == null
                        || (curve.knots().size() > 1
                                && finite(curve.knots())
                                && IntStream.range(1, curve.knots().size())
                                        .allMatch(knot -> curve.knots().get(knot - 1)
                                                < curve.knots().get(knot))
                                && feature.regions().get(feature.regions().size() - 1).conditions().stream()
                                        .anyMatch(test -> test instanceof Condition.Between between
                                                && between.axis() == 0
                                                && !between.orMissing())),
                owner + " needs rising knots for its curve, and a last region that holds only for numbers");
        for (Region region : feature.regions()) {
            for (Condition condition : region.conditions()) {
                require(
                        condition.axes().stream().allMatch(axis -> axis >= 0 && axis < axes),
                        owner + " tests an axis that its members lack");
                require(finite(condition), owner + " tests a number that is not finite");
            }
        }
    }

    private void term(Term term, String owner) {
        if (term instanceof Term.Count count) {
            require(
                    count.of().curve() == null
                            && count.region() >= 0
                            && count.region() < count.of().regions().size(),
                    owner + " counts a region that does not exist");
            feature(count.of(), owner);
            return;
        } else if (term instanceof Term.Input input && !inputs.contains(input.column())) {
            throw refusal.apply(owner + " reads " + Names.quote(input.column()) + ", which is not among the inputs");
        } else if (term instanceof Term.Input input) {
            require(!sequences.contains(input.column()), owner + " reads a sequence without a window");
        } else if (term instanceof Term.Constant constant) {
            require(Double.isFinite(constant.value()), owner + " has a constant that is not finite");
        } else if (term instanceof Term.Apply apply) {
            require(apply.op().takes(apply.args().size()), owner + " gives an operation the wrong number of arguments");
        } else if (term instanceof Term.Pooled pooled) {
            require(
                    pooled.window().sound()
                            && pooled.stretch().sound()
                            && Double.isFinite(pooled.pool().above())
                            && !(pooled.window() instanceof Filter filter
                                    && pooled.stretch().places(filter.length(), filter.span()) == 0),
                    owner + " pools a window that is incomplete, or does not fit its stretch");
            if (pooled.window() instanceof LetterWindow letters) {
                require(sequences.contains(letters.of().column()), owner + " reads the letters of what is no sequence");
                return;
            }
        } else if (term instanceof Term.Swap swap) {
            require(swap.from().size() == swap.to().size(), owner + " swaps lists of different lengths");
        }
        term.parts().forEach(part -> term(part, owner));
    }

    private static boolean finite(Condition condition) {
        if (condition instanceof Condition.Between between) {
            return Stream.of(between.above(), between.atMost())
                    .allMatch(bound -> bound == null || Double.isFinite(bound));
        } else if (condition instanceof Condition.Exactly exactly) {
            return Double.isFinite(exactly.value());
        }
        return !(condition instanceof Condition.Differ differ) || Double.isFinite(differ.by());
    }

    private static boolean finite(List<Double> numbers) {
        return numbers.stream().allMatch(Double::isFinite);
    }

    private void require(boolean holds, String problem) {
        if (!holds) {
            throw refusal.apply(problem);
        }
    }
}
