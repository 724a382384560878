package lamina.engine;

import static lamina.engine.Concept.ones;
import static org.assertj.core.api.Assertions.assertThat;

import lamina.engine.Concept.Outcome;
import org.junit.jupiter.api.Test;

/** Each rule of projection.drl, on a concept that fires it and one that just misses. */
class ProjectionRulesTest {
    private static final Concept PARITY = Concept.parity(8, 12);
    private static final Concept TWO_PARITIES =
            Concept.onBits(10, x -> ones(x, 0, 5) % 2 == 1 && ones(x, 5, 10) % 2 == 1);
    private static final Outcome ON_PARITY = PARITY.learn("mrp");
    private static final Outcome ON_NOISE = Concept.noise(8).learn("mrp");
    private static final Outcome ON_THREE_CLASSES =
            new Concept(6, random -> random.nextInt(2), x -> "sum " + (x[0] + x[1]), 200, 0).learn("mrp");

    @Test
    void takeTheRowsOfAClassAsARelation() {
        String rule = "Take the rows of a class as a relation";
        assertThat(ON_PARITY.fired(rule)).isOne();
        assertThat(ON_THREE_CLASSES.fired(rule)).isEqualTo(3);
        assertThat(Concept.parity(2, 4).learn("hfc").fired(rule)).isZero();
    }

    @Test
    void projectAnAxisAwayWhileCompressionOutweighsTheInformationLost() {
        String rule = "Project an axis away while compression outweighs the information lost";
        assertThat(Concept.parity(7, 8).learn("mrp").fired(rule)).isOne();
        assertThat(Concept.parity(8, 8).learn("mrp").fired(rule)).isZero();
    }

    @Test
    void treatSetsOfLiteralsAsBlocks() {
        String rule = "Treat sets of literals as blocks";
        assertThat(ON_PARITY.fired(rule)).isOne();
        assertThat(Concept.parity(2, 4).learn("pls0").fired(rule)).isZero();
    }

    @Test
    void solveForTheLinearDependenciesOfEachClassWhileMuchIsUnexplained() {
        String rule = "Solve for the linear dependencies of each class while much is unexplained";
        Concept remainder = Concept.onBits(24, x -> ones(x, 0, 12) % 3 == 0);
        Outcome solved = remainder.learn("mrp");
        assertThat(solved.fired(rule)).isOne();
        assertThat(solved.accuracy()).isOne();
        assertThat(Concept.onBits(8, x -> x[0] == 1).flipping(0.02).learn("mrp").fired(rule))
                .isZero();
    }

    @Test
    void joinAnotherBlockUntilTheClassesAreApartOrNothingIsGained() {
        String rule = "Join another block until the classes are apart or nothing is gained";
        // With no work for solving, which would find both parities at once.
        Outcome two = TWO_PARITIES.learn("mrp", "most-counts", 1);
        assertThat(two.fired(rule)).isOne();
        assertThat(two.definitions()).containsExactly("relation A and relation B");
        assertThat(two.accuracy()).isOne();
        assertThat(ON_PARITY.fired(rule)).isZero();
    }

    @Test
    void nameARelationThatCompressesTheClasses() {
        String rule = "Name a relation that compresses the classes";
        assertThat(ON_PARITY.fired(rule)).isPositive();
        assertThat(ON_PARITY.model().effects().get(0).origin().rule().name()).isEqualTo(rule);
        assertThat(ON_NOISE.fired(rule)).isZero();
    }

    @Test
    void proposeTheBestRelationsByName() {
        String rule = "Propose the best relations by name";
        assertThat(ON_PARITY.fired(rule)).isOne();
        assertThat(ON_PARITY.definitions()).singleElement().asString().startsWith("parity of 8: an odd number of ");
        assertThat(ON_PARITY.accuracy()).isOne();
        assertThat(PARITY.on(24).learn("mrp").fired(rule)).isZero();
    }

    @Test
    void proposeTheBestRelationAsATable() {
        String rule = "Propose the best relation as a table";
        Outcome four = new Concept(
                        10, random -> random.nextInt(2), x -> ones(x, 0, 5) % 2 + "/" + ones(x, 5, 10) % 2, 205, 0)
                .learn("mrp");
        assertThat(four.fired(rule)).isPositive();
        assertThat(four.definitions()).hasSize(1);
        assertThat(four.accuracy()).isOne();
        assertThat(TWO_PARITIES.learn("mrp").fired(rule)).isZero();
    }

    @Test
    void proposeASmallProjectionAsATable() {
        String rule = "Propose a small projection as a table";
        assertThat(Concept.parity(6, 8).learn("mrp").fired(rule)).isOne();
        assertThat(Concept.parity(7, 8).learn("mrp").fired(rule)).isZero();
    }
}
