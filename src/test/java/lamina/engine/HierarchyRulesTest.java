package lamina.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import lamina.engine.Concept.Outcome;
import lamina.explain.picture.FeaturePictures;
import lamina.model.Model;
import org.junit.jupiter.api.Test;

/** Each rule of hierarchy.drl, on a concept that fires it and one that just misses. */
class HierarchyRulesTest {
    private static final Concept MULTIPLEXER = Concept.onBits(12, x -> x[3 + x[0] + 2 * x[1] + 4 * x[2]] == 1);
    private static final Concept PAIR = Concept.onBits(4, x -> x[0] + x[1] == 2);
    private static final Outcome ON_MULTIPLEXER = MULTIPLEXER.learn("hfc");
    private static final Outcome ON_PAIR = PAIR.learn("hfc");
    private static final Outcome ONE_LAYER = PAIR.learn("hfc", "logic-steps", 1);
    private static final Outcome ON_NOISE = Concept.noise(6).learn("hfc");

    /** Twelve rules on letters, each an exception to those after it. */
    private static final Concept LIST = new Concept(
            12,
            random -> Character.toString('a' + random.nextInt(7)),
            x -> IntStream.range(0, 13)
                                            .filter(at -> at == 12 || x[at] == at % 5)
                                            .findFirst()
                                            .orElseThrow()
                                    % 2
                            == 0
                    ? "yes"
                    : "no",
            900,
            0);

    private static final Outcome ON_LIST = LIST.learn("auto");

    @Test
    void theThumbnailOfAListNamesTheColumnThatEachRuleTests() {
        Model model = ON_LIST.model();
        assertThat(new FeaturePictures(model).thumbnail(model.effects().get(0)).drawings())
                .singleElement()
                .asString()
                .contains("c0 is a")
                .doesNotContain("anything");
    }

    @Test
    void startAListOfRules() {
        String rule = "Start a list of rules";
        assertThat(ON_LIST.fired(rule)).isOne();
        assertThat(ON_PAIR.fired(rule)).isZero();
        assertThat(ON_NOISE.fired(rule)).isZero();
    }

    @Test
    void addARuleOrAnExceptionWhileTheListGains() {
        String rule = "Add a rule or an exception while the list gains";
        assertThat(ON_LIST.fired(rule)).isGreaterThan(5);
        assertThat(LIST.learn("hfc", "rule-steps", 1).fired(rule)).isZero();
    }

    @Test
    void chargeLessForRulesOnceALongListLeavesFewExceptions() {
        String rule = "Charge less for rules once a long list leaves few exceptions";
        assertThat(ON_LIST.fired(rule)).isOne();
        assertThat(LIST.flipping(0.1).learn("hfc").fired(rule)).isZero();
        assertThat(LIST.learn("hfc", "least-rules", 13).fired(rule)).isZero();
    }

    @Test
    void proposeAListOfRulesThatClearlyLeadsTheBestFormula() {
        String rule = "Propose a list of rules that clearly leads the best formula";
        assertThat(ON_LIST.fired(rule)).isOne();
        assertThat(ON_LIST.model().effects())
                .filteredOn(effect -> !effect.origin().method().equals("boosting"))
                .singleElement()
                .satisfies(list -> assertThat(list.feature().regions())
                        .hasSizeGreaterThan(10)
                        .allMatch(region -> region.conditions().size() == 1));
        assertThat(ON_LIST.model().effects().get(0).origin().rule().name()).contains("list");
        assertThat(ON_LIST.accuracy()).isGreaterThan(0.99);
        assertThat(PAIR.flipping(0.02).learn("hfc").fired(rule)).isZero();
    }

    @Test
    void theFirstLayerIsTheLiteralsAndTheNamedRelations() {
        String rule = "The first layer is the literals and the named relations";
        assertThat(ON_PAIR.fired(rule)).isOne();
        assertThat(PAIR.learn("mrp").fired(rule)).isZero();
        // Only a relation can be consistent in the first layer, and then no selector is sought.
        assertThat(PAIR.learn("auto").fired("Let a few literals choose among the others"))
                .isZero();
    }

    @Test
    void workHarderOnAFormulaThatExplainsMostIfTheWorkCanCoverTheLiterals() {
        String rule = "Work harder on a formula that explains most, if the work can cover the literals";
        assertThat(ON_PAIR.fired(rule)).isOne();
        assertThat(PAIR.flipping(0.2).learn("hfc").fired(rule)).isZero();
        assertThat(Concept.onBits(19, x -> x[0] + x[1] == 2).learn("hfc").fired(rule))
                .isZero();
    }

    @Test
    void stopAtAConsistentFeature() {
        String rule = "Stop at a consistent feature";
        assertThat(ON_PAIR.fired(rule)).isOne();
        assertThat(PAIR.flipping(0.02).learn("hfc").fired(rule)).isZero();
    }

    @Test
    void stopWhenALayerGainsNothingOrAtTheLastLayer() {
        String rule = "Stop when a layer gains nothing, or at the last layer";
        assertThat(ON_NOISE.fired(rule)).isOne();
        assertThat(ONE_LAYER.fired(rule)).isPositive();
        assertThat(ON_PAIR.fired(rule)).isZero();
    }

    @Test
    void specialiseEachFeatureOfTheLayerBelow() {
        String rule = "Specialise each feature of the layer below";
        assertThat(ON_PAIR.fired(rule)).isEqualTo(2);
        assertThat(ONE_LAYER.fired(rule)).isZero();
    }

    @Test
    void combineFeaturesOfAllEarlierLayers() {
        String rule = "Combine features of all earlier layers";
        assertThat(ON_PAIR.fired(rule)).isEqualTo(2);
        assertThat(ONE_LAYER.fired(rule)).isZero();
    }

    @Test
    void letAFewLiteralsChooseAmongTheOthers() {
        String rule = "Let a few literals choose among the others";
        assertThat(ON_MULTIPLEXER.fired(rule)).isOne();
        assertThat(ON_MULTIPLEXER.accuracy()).isOne();
        assertThat(Concept.onBits(4, x -> x[0] == 1).learn("hfc").fired(rule)).isZero();
    }

    @Test
    void coverEachClassWithConjunctionsUnlessTheSearchIsBrief() {
        String rule = "Cover each class with conjunctions, unless the search is brief";
        assertThat(ON_MULTIPLEXER.fired(rule)).isPositive();
        assertThat(Concept.onBits(4, x -> x[0] == 1).flipping(0.2).learn("hfc").fired(rule))
                .isZero();
    }

    @Test
    void buildALayerFromTheSpecialisationsAndTheCombinations() {
        String rule = "Build a layer from the specialisations and the combinations";
        assertThat(ON_PAIR.definitions()).containsExactly("c0 is 1 and c1 is 1");
        assertThat(Experts.lineage(ON_PAIR.model().effects().get(0))).contains(rule);
        assertThat(ONE_LAYER.fired(rule)).isZero();
    }

    @Test
    void proposeTheTopOfAHierarchy() {
        String rule = "Propose the top of a hierarchy";
        assertThat(ON_MULTIPLEXER.fired(rule)).isOne();
        assertThat(ON_MULTIPLEXER.definitions())
                .singleElement()
                .asString()
                .matches("\\(c\\d is 1 and part C\\) or \\(c\\d is 0 and part F\\)");
        assertThat(ON_NOISE.fired(rule)).isZero();
        assertThat(PAIR.learn("auto").fired(rule)).isZero();
    }
}
