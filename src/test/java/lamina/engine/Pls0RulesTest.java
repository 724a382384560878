package lamina.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.Made;
import lamina.engine.compile.BuiltInRules;
import lamina.engine.compile.RuleIndex;
import lamina.model.Member;
import lamina.model.Term;
import lamina.pls0.Structure;
import lamina.pls0.Superposition;
import lamina.pls0.cluster.Active;
import lamina.pls0.cluster.GroundScreen;
import lamina.pls0.cluster.PrimitivePattern;
import lamina.pls0.overlay.Dissimilar;
import lamina.pls0.overlay.KindScreen;
import lamina.pls0.overlay.Overlay;
import lamina.pls0.overlay.PatternClass;
import lamina.select.Round;
import lamina.table.Examples;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** For each rule of PLS0 and of selection, a search in which it fires and one in which it just misses. */
class Pls0RulesTest {
    private static final Trial NOISE = Trial.of(Made.noise(200, 6, 1));
    private static final Trial ONE_COLUMN =
            Trial.of(Made.letters(300, 2, "abc", 1, (row, random) -> Made.draw(row.charAt(0) == 'a' ? 2 : -2, random)));
    private static final Trial ONE_ROUND = ONE_COLUMN.with("max-rounds", 1);
    private static final Trial SAME = Trial.of(
            Made.letters(400, 4, "abc", 1, (row, random) -> Made.draw(2 * (a(row, 0) + a(row, 1)) - 1.3, random)));
    private static final Trial OPPOSED =
            Trial.of(Made.letters(400, 4, "abc", 1, (row, random) -> Made.draw(2 * (a(row, 0) - a(row, 1)), random)));
    private static final Trial PAIRS = Trial.of(Made.pairs(1500, 1));
    private static final Trial THREE_VALUES = Trial.of(Made.letters(
            1000,
            8,
            "abc",
            1,
            (row, random) ->
                    Made.draw(row.chars().limit(4).map(letter -> letter - 'b').sum(), random)));
    private static final Trial RANKS = Trial.of(Made.poker(300, 3));
    private static final Trial ENDINGS = Trial.of(Made.part(Made.ticTacToe(), 0, 100, 1));
    private static final Examples MIRRORED = Made.letters(
            1200,
            16,
            "abc",
            1,
            (row, random) -> Made.draw(
                    2
                                    * (Made.corners(row, 4)
                                            + Made.corners(
                                                    new StringBuilder(row)
                                                            .reverse()
                                                            .toString(),
                                                    4))
                            + (row.contains("cccc") ? -3 : 0)
                            - 1,
                    random));
    private static final Trial BOARD = Trial.of(MIRRORED).on("grid:4x4");
    private static final Trial LINES = Trial.of(Made.letters(
                    1500,
                    12,
                    "ab",
                    1,
                    (row, random) -> Made.draw(
                            3 * a(row, 0)
                                    + IntStream.range(0, 9)
                                            .map(i -> row.substring(i, i + 4)
                                                            .replace("a", "")
                                                            .length()
                                                    % 2)
                                            .sum()
                                    - 6,
                            random)))
            .on("sequence");
    private static final Trial BLANK_BOARD = Trial.of(Made.noise(300, 16, 1)).on("grid:4x4");
    private static final Trial SLOPES = Trial.of(Made.numbers(
            400, 8, 1, (x, random) -> Made.draw(x[0] - x[1] + Math.abs(x[2]) - x[3] * x[3] / 2 + x[4] / 3, random)));
    private static final Trial GRADES = Trial.of(Made.numbers(
            600,
            3,
            1,
            (x, random) ->
                    "g" + Math.max(-3, Math.min(3, Math.round(x[0] - x[1] + x[2] / 2 + random.nextGaussian())))));
    private static final Trial NOISY_BOX =
            Trial.of(Made.numbers(200, 4, 1, (x, random) -> (x[0] > 0 && x[1] > -0.5) != (random.nextInt(20) == 0)));
    private static final Trial FEW_ROWS = Trial.of(Made.letters(
            120,
            20,
            "abcd",
            9,
            (row, random) -> Made.draw(
                    IntStream.range(0, 8)
                                    .map(i -> row.charAt(i) == "abcd".charAt(i % 4) ? 3 : 0)
                                    .sum()
                            - 6,
                    random)));

    private static final Trial EDGE = Trial.of(Made.letters(
                    400,
                    16,
                    "abc",
                    1,
                    (row, random) -> Made.draw(
                            row.chars().limit(4).map(letter -> letter - 'b').sum(), random)))
            .on("grid:4x4");

    private static final Trial PROXY =
            Trial.of(Made.proxied()).with("max-arity", 1).with("max-weak-arity", 0);

    private static final String EXCHANGE = Experts.stating("Symmetry(\"exchange\", \"c0\", \"c1\")");

    private record Case(String rule, Predicate<String> fires, Predicate<String> misses) {}

    private static Trial slope(BiFunction<double[], Random, Object> concept) {
        return Trial.of(Made.numbers(300, 3, 1, concept)).with("max-rounds", 1);
    }

    private static int a(String row, int column) {
        return row.charAt(column) == 'a' ? 1 : 0;
    }

    private static Case rule(String rule, Trial fires, Trial misses) {
        return new Case(rule, name -> fires.firings(name) > 0, name -> misses.firings(name) == 0);
    }

    /** A rule that is fired by one trial's facts in a phase, and has nothing to fire on without them. */
    private static Case rule(
            String rule, String phase, Function<Round, List<Object>> fires, Function<Round, List<Object>> misses) {
        return new Case(
                rule, name -> SAME.firings(name, phase, fires) > 0, name -> SAME.firings(name, phase, misses) == 0);
    }

    /** A rule that fires in every search, a fixed number of times. */
    private static Case counted(String rule, Trial trial, long times) {
        return new Case(rule, name -> trial.firings(name) >= times, name -> trial.firings(name) <= times);
    }

    /** An overlay whose assurance is this far above its ground, and whose gain is this far short of perfect. */
    private static Function<Round, List<Object>> overlay(double aboveGround, double shortfall) {
        return round -> {
            Superposition idle = KindScreen.tabled(round.survey())
                    .get(0)
                    .over(List.of(Member.of(new Term.Input("c2")), Member.of(new Term.Input("c3"))), 1);
            return List.of(new Overlay(idle, idle.assurance() - aboveGround, idle.gain() + shortfall));
        };
    }

    private static Stream<Case> levels() {
        return Stream.of(
                rule("Cluster each primitive by itself", ONE_COLUMN, ONE_COLUMN.by("hfc")),
                rule(
                        "Cluster the pairs that show most together",
                        ONE_COLUMN.with("max-arity", 2),
                        ONE_COLUMN.with("max-arity", 1)),
                rule("Screen the pairs of axes", ONE_COLUMN.with("max-arity", 2), ONE_COLUMN.with("max-arity", 1)),
                rule("Suggest a relation between two axes of one kind", RANKS, RANKS.with("max-arity", 1)),
                rule("Suggest the strongest conjunctions", SAME, SAME.with("max-arity", 1)),
                rule("Try one value on several axes at once", SAME, ONE_COLUMN),
                rule(
                        "Split a region while assurance is positive",
                        ONE_COLUMN,
                        ONE_COLUMN.with("assurance-to-split", 200.0)),
                rule("Give the strongest many-valued primitives a table of their own", SLOPES, THREE_VALUES),
                rule("Overlay the places along an edge of the layout", EDGE, BLANK_BOARD),
                rule("Overlay all neighbouring pairs of the layout", BOARD, BOARD.with("max-arity", 1)),
                rule("Give a pair a region for every cell", ONE_COLUMN, ONE_COLUMN.with("max-arity", 1)),
                rule("A primitive that splits is active", ONE_COLUMN, NOISE),
                rule("Give each primitive a shrunken table", ONE_COLUMN, ONE_COLUMN.with("max-weak-arity", 0)),
                rule("Give the pairs that interact most a shrunken table", SLOPES, SLOPES.with("max-weak-arity", 1)),
                rule("Overlay two active primitives of one kind", SAME, ONE_COLUMN),
                rule(
                        "An overlay far short of a perfect one is dissimilar",
                        "overlay",
                        overlay(0, 6.01),
                        overlay(0, 5.99)),
                rule("An overlay far short of a perfect one is dissimilar", OPPOSED, SAME),
                rule("Overlay all columns of one kind", SAME, ONE_COLUMN),
                rule("Lay a run wherever the evidence supports it", SAME, ONE_COLUMN),
                rule(
                        "Lay a pattern's region wherever the evidence supports it",
                        ONE_COLUMN,
                        NOISE.with("max-arity", 1)),
                rule("Recruit members while assurance rises", SAME, NOISE.with("max-arity", 1)),
                rule("Shed or exchange a member while assurance rises", ENDINGS, ONE_ROUND.with("max-arity", 1)),
                rule("Overlay the members that a region has recruited", SAME, NOISE.with("max-arity", 1)),
                rule("Try shifts on a layout", BOARD, BOARD.on(null)),
                rule("Try turns and mirrors on a layout", BOARD, BOARD.on(null)),
                rule("Try swaps of values", ONE_COLUMN, ONE_COLUMN.by("hfc")),
                rule("Try permutations of alike columns", ONE_COLUMN, ONE_COLUMN.by("hfc")),
                rule("Try the expert's operators", ONE_COLUMN.knowing(EXCHANGE), ONE_COLUMN),
                rule("Merge patterns whose overlay raises assurance", "merge", overlay(0.01, 0), overlay(-0.01, 0)),
                rule("Let an accepted class guide the search", PAIRS, PAIRS.with("max-rounds", 1)),
                rule(
                        "Split a class's region while assurance is positive",
                        THREE_VALUES,
                        THREE_VALUES.with("assurance-to-split", 5000.0)),
                rule("Close a class under an operator that pays", RANKS, PAIRS.with("max-rounds", 1)),
                rule("Close a pattern under an operator that pays", RANKS, ONE_ROUND.with("max-arity", 1)),
                rule("Shift a shape to every place of the layout", BOARD, BOARD.on(null)),
                rule(
                        "Shift a line with a whole table to every place of the layout",
                        LINES,
                        LINES.with("max-rounds", 1)),
                rule("Close a group under one more operator that pays", BOARD, BLANK_BOARD.with("max-arity", 1)),
                rule("Let an accepted group guide the search", BOARD, BOARD.with("max-rounds", 1)),
                rule(
                        "Split a group's region while assurance is positive",
                        BOARD,
                        BOARD.with("assurance-to-split", 500.0)),
                rule("Give a group a region for every cell", BOARD, BOARD.with("max-rounds", 1)));
    }

    private static Stream<Case> selection() {
        return Stream.of(
                rule("Propose the most promising structures", ONE_COLUMN, ONE_COLUMN.with("feature-cost", 200.0)),
                rule("Shortlist the most promising structures", ONE_COLUMN, ONE_COLUMN.with("earned-to-propose", 50.0)),
                rule(
                        "Shortlist the classes and groups whose members are worth counting",
                        SAME,
                        SAME.with("earned-to-count", 50.0)),
                rule("Propose a table over the count of a class's members", SAME, ONE_ROUND.with("max-arity", 1)),
                rule("A candidate that no rule refuses may bid", ONE_COLUMN, ONE_COLUMN.with("feature-cost", 200.0)),
                rule(
                        "The weak effects that no rule refuses bid together",
                        ONE_COLUMN,
                        ONE_COLUMN.with("max-weak-arity", 0)),
                rule("Withdraw a bid with exceptions in favour of a well assured one with none", ENDINGS, PAIRS),
                rule("Price the weak effects first", SLOPES, NOISE),
                rule("Withdraw a bid that is no clear lead over the weak effects", FEW_ROWS, ONE_COLUMN),
                rule(
                        "Withdraw a bid on measurements that would predict worse than the weak effects",
                        NOISY_BOX.with("luck-in-cost", 3.0),
                        NOISY_BOX),
                rule(
                        "Withdraw a bid that this round's winners overshadow",
                        SAME,
                        SAME.with("assurance-to-accept", 200.0)),
                rule(
                        "Price the best bid against the features as they are",
                        SAME,
                        SAME.with("assurance-to-accept", 200.0)),
                rule("Accept the bid with the most assurance", SAME, SAME.with("assurance-to-accept", 200.0)),
                rule("A candidate whose bid won is a feature", ONE_COLUMN, NOISE),
                rule("Refit all features together", ONE_COLUMN, NOISE),
                rule("Let classes that behave alike share their evidence", GRADES.with("sums", 0), SLOPES),
                rule(
                        "Drop the weak effects that have shrunk to nothing",
                        SLOPES.with("least-weak-effect", 3.0),
                        SLOPES.with("least-weak-effect", 0.0).with("max-weak-arity", 1)),
                rule("Drop a feature that no longer pays", PROXY, ONE_COLUMN),
                rule("Forget a feature that was dropped", PROXY, ONE_COLUMN),
                rule(
                        "An accepted feature is a column for the next layer",
                        SAME.with("max-layers", 2),
                        SAME.with("max-layers", 1)),
                rule("Clear the round's facts", "clear", overlay(0, 0), round -> List.of(new Dissimilar(Set.of()))),
                counted("Open the first round", SAME, 1),
                rule("Open the next round while the last one compressed the data", ONE_COLUMN, ONE_ROUND),
                rule("Open the next round while the last one compressed the data", ONE_COLUMN, NOISE),
                rule(
                        "Move a leading candidate's thresholds to where the evidence changes",
                        slope((x, random) -> x[0] > 0.333),
                        SAME),
                rule("Say so if the budget left pairs of columns untried", SAME.with("screening-work", 1), SAME),
                rule(
                        "Say so if a brief search for hard concepts was all that stood between the data and a feature",
                        Trial.of(Made.noise(100, 40, 1)).by("auto"),
                        NOISE.by("auto")),
                rule("Say so if the last round allowed still compressed the data", ONE_ROUND, ONE_COLUMN),
                counted("Default thresholds", SAME, 1),
                counted("Defaults for patterns, classes and groups", SAME, 1),
                counted("Defaults for selection", SAME, 1),
                counted("Default sizes", SAME, 1),
                counted("Default budgets, for quick, normal and deep effort", SAME, 1),
                counted(
                        "A default holds unless the expert set another value",
                        ONE_ROUND,
                        ONE_COLUMN.firings("A default holds unless the expert set another value") - 1),
                rule("Auto switches on every method", ONE_COLUMN.by("auto"), ONE_COLUMN));
    }

    @TestFactory
    Stream<DynamicTest> eachRuleFiresAndJustMisses() {
        return Stream.concat(levels(), selection())
                .map(test -> dynamicTest(test.rule, () -> {
                    assertThat(test.fires.test(test.rule))
                            .as("%s: fires", test.rule)
                            .isTrue();
                    assertThat(test.misses.test(test.rule))
                            .as("%s: misses", test.rule)
                            .isTrue();
                }));
    }

    @Test
    void noRuleLacksATest() {
        Set<String> tested =
                Stream.concat(levels(), selection()).map(Case::rule).collect(Collectors.toSet());
        assertThat(RuleIndex.read(BuiltInRules.FILES).stream()
                        .map(entry -> entry.text().rule()))
                .filteredOn(
                        rule -> rule.file()
                                .matches(
                                        "rules/("
                                                + "settings|cluster|effects|overlay|recruit|merge|closure|boards|refine|shortlist|select|review|rounds).drl"))
                .isNotEmpty()
                .allMatch(rule -> tested.contains(rule.name()) || rule.name().equals(LongRunsTest.RULE));
    }

    @Test
    void withoutTheSplitRulesNoRegionIsSplitOff() {
        Predicate<Structure> split = structure -> structure.regions() > 0 && !structure.whole();
        for (Trial trial : List.of(ENDINGS, ENDINGS.on("grid:3x3"), RANKS)) {
            assertThat(trial.structures()).anyMatch(split);
            assertThat(trial.without("Split .* while assurance is positive").structures())
                    .anyMatch(Structure::suggested)
                    .noneMatch(split);
        }
    }

    @Test
    void withoutTheRecruitingRuleNoMemberIsRecruited() {
        Predicate<Structure> recruited =
                structure -> structure instanceof PatternClass && structure.arity() > 1 && structure.memberCount() > 1;
        assertThat(ENDINGS.structures()).anyMatch(recruited);
        assertThat(ENDINGS.without("Recruit members while assurance rises").structures())
                .noneMatch(recruited);
    }

    @TestFactory
    Stream<DynamicTest> withoutItsRuleAKindOfClosureIsGone() {
        return Stream.of(
                closure("Try shifts on a layout", BOARD, "shift"),
                closure("Try turns and mirrors on a layout", BOARD, "turn|mirror"),
                closure("Try swaps of values", THREE_VALUES, "swap"),
                closure("Try permutations of alike columns", RANKS, "permutation"),
                closure("Try the expert's operators", SAME.knowing(EXCHANGE), "exchange"));
    }

    private static DynamicTest closure(String rule, Trial trial, String operator) {
        Predicate<Structure> closed = structure -> structure.operators().stream()
                .anyMatch(Pattern.compile(operator).asPredicate());
        return dynamicTest(rule, () -> {
            assertThat(trial.structures()).anyMatch(closed);
            assertThat(trial.without(rule).structures()).noneMatch(closed);
        });
    }

    @Test
    void aDissimilarPairIsNotOverlaidAgain() {
        Function<Round, List<Object>> active = round -> GroundScreen.strongest(round, 2).stream()
                .limit(2)
                .<Object>map(ground -> new Active(new PrimitivePattern(ground.after(ground.trySplit()))))
                .toList();
        Dissimilar found = new Dissimilar(Set.of(Member.of(new Term.Input("c0")), Member.of(new Term.Input("c1"))));
        String rule = "Overlay two active primitives of one kind";
        assertThat(SAME.firings(rule, "overlay", active)).isOne();
        assertThat(SAME.firings(rule, "overlay", round -> Stream.concat(active.apply(round).stream(), Stream.of(found))
                        .toList()))
                .isZero();
    }
}
