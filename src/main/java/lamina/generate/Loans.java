package lamina.generate;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Invented loans, for the tutorial. Default grows likelier with the instalment's share of the income, with late payments
 * and with a worse grade. It also depends on sex, and on youth in one region, which a lender may not use.
 */
public final class Loans {
    public static final List<String> HEADER = List.of(
            "income",
            "amount",
            "months",
            "late_cards",
            "late_rent",
            "late_bills",
            "grade",
            "age",
            "sex",
            "region",
            "outcome");
    private static final List<String> GRADES = List.of("A", "B", "C", "D");
    private static final List<String> REGIONS = List.of("north", "south", "east", "west");

    private Loans() {}

    /** An endless run of applications. */
    public static Stream<List<String>> applications(long seed) {
        Random random = new Random(seed);
        return Stream.generate(() -> row(random));
    }

    private static List<String> row(Random random) {
        int income = 100 * (12 + random.nextInt(49));
        int amount = 500 * (4 + random.nextInt(45));
        int months = 12 * (1 + random.nextInt(5));
        int[] late = random.ints(3, 0, 4).toArray();
        int grade = random.nextInt(GRADES.size());
        int age = 19 + random.nextInt(50);
        boolean man = random.nextBoolean();
        int region = random.nextInt(REGIONS.size());
        double burden = amount / (double) months / income;
        double risk = -5.6
                + (burden > 0.15 ? 3 : 0)
                + 0.45 * Arrays.stream(late).sum()
                + 0.5 * grade
                + (man ? 1 : 0)
                + (age < 35 && region == 1 ? 3.5 : 0);
        String outcome = random.nextDouble() < 1 / (1 + StrictMath.exp(-risk)) ? "default" : "repaid";
        return Stream.of(
                        income,
                        amount,
                        months,
                        late[0],
                        late[1],
                        late[2],
                        GRADES.get(grade),
                        age,
                        man ? "male" : "female",
                        REGIONS.get(region),
                        outcome)
                .map(String::valueOf)
                .toList();
    }
}
