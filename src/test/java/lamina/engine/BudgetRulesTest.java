package lamina.engine;

import static lamina.engine.Concept.ones;
import static org.assertj.core.api.Assertions.assertThat;

import lamina.LearnOptions;
import lamina.engine.Concept.Outcome;
import org.junit.jupiter.api.Test;

/** Each rule of budget.drl, on a concept that fires it and one that just misses. */
class BudgetRulesTest {
    private static final String THOROUGH = "A class that no literal explains is searched thoroughly in the first round";
    private static final Concept PARITY = Concept.parity(5, 7);
    private static final Concept PLAIN = Concept.onBits(5, x -> x[0] == 1).flipping(0.15);
    private static final Outcome ON_PARITY = PARITY.learn("auto");
    private static final Outcome ON_PLAIN = PLAIN.learn("auto");

    @Test
    void defaultBudgetsOfMrpAndHfc() {
        assertThat(ON_PARITY.settings().count("logic-rows")).isEqualTo(1024);
        assertThat(PARITY.learn(new LearnOptions().effort(LearnOptions.Effort.QUICK))
                        .settings()
                        .count("logic-rows"))
                .isEqualTo(512);
    }

    @Test
    void mrpAndHfcSearchInTheFirstRoundAndInARoundAfterTheyWon() {
        String rule = "MRP and HFC search in the first round, and in a round after they won";
        assertThat(ON_PARITY.methods()).containsExactly("mrp");
        assertThat(ON_PARITY.fired(rule)).isEqualTo(3);
        assertThat(ON_PLAIN.fired(rule)).isEqualTo(2);
    }

    @Test
    void mrpTakesASecondLookAtWhatTheFirstFeaturesLeave() {
        String rule = "MRP takes a second look at what the first features leave";
        Outcome hidden = new Concept(
                        8, random -> random.nextInt(2), x -> 20 * x[0] + 10 * x[1] + ones(x, 2, 8) % 2, 205, 0)
                .learn("auto");
        assertThat(hidden.fired(rule)).isOne();
        assertThat(hidden.definitions())
                .anyMatch(definition -> definition.startsWith("parity of 6: an odd number of "));
        assertThat(ON_PARITY.fired(rule)).isZero();
    }

    @Test
    void setEachClassAgainstTheRestOnTheRowsThatAreStillUnexplained() {
        String rule = "Set each class against the rest, on the rows that are still unexplained";
        assertThat(ON_PLAIN.fired(rule)).isEqualTo(2);
        assertThat(ON_PARITY.fired(rule)).isOne();
    }

    @Test
    void aClassThatNoLiteralExplainsIsSearchedThoroughlyInTheFirstRound() {
        assertThat(ON_PARITY.fired(THOROUGH)).isOne();
        assertThat(ON_PLAIN.fired(THOROUGH)).isZero();
        assertThat(PLAIN.learn("mrp", "narrow-literals", 5).fired(THOROUGH)).isOne();
        assertThat(PLAIN.learn("mrp", "narrow-literals", 4).fired(THOROUGH)).isZero();
    }

    @Test
    void anyOtherSearchIsBrief() {
        String rule = "Any other search is brief";
        assertThat(ON_PLAIN.fired(rule)).isEqualTo(2);
        assertThat(ON_PARITY.fired(rule)).isZero();
    }

    @Test
    void afterABriefSearchAFormulaWithExceptionsGivesWayToPlainFeaturesThatComeNearIt() {
        String rule = "After a brief search, a formula with exceptions gives way to plain features that come near it";
        assertThat(ON_PLAIN.fired(rule)).isPositive();
        assertThat(ON_PLAIN.methods()).doesNotContain("mrp", "hfc");
        assertThat(PLAIN.flipping(0).learn("auto").fired(rule)).isZero();
    }

    @Test
    void afterABriefSearchAFormulaThatExplainsMostMustStillLeadThePlainFeaturesClearly() {
        String rule = "After a brief search, a formula that explains most must still lead the plain features clearly";
        Outcome plain = PLAIN.flipping(0.03).learn("auto");
        assertThat(plain.fired(rule)).isPositive();
        assertThat(plain.methods()).doesNotContain("mrp", "hfc");
        Outcome nested = Concept.onBits(12, x -> x[0] == 1 && ones(x, 1, 8) % 2 == 1)
                .on(300)
                .flipping(0.02)
                .learn("auto");
        assertThat(nested.fired(THOROUGH)).isZero();
        assertThat(nested.methods()).containsExactly("mrp");
    }
}
