package lamina.export;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Collectors;
import lamina.export.SqlSteps.Sql;
import lamina.model.Op;

/** Each {@link Op} in SQL. Where lamina's result is missing, an engine may raise an error, so each is guarded. */
record SqlOperations(Dialect dialect, SqlSteps steps) {
    private static final int ARGUMENTS = 32;

    /** The natural logarithms of the least and the greatest number, from within. */
    private static final String LEAST = "-744.4";

    private static final String GREATEST = "709.78";

    /** A column with the result, from arguments that are columns or constants. */
    Sql apply(Op op, List<Sql> args) {
        int most = op == Op.MULTIPLY ? 2 : ARGUMENTS;
        Sql result = once(op, args.subList(0, Math.min(most, args.size())));
        for (int from = most; from < args.size(); from += most - 1) {
            List<Sql> next = new ArrayList<>(List.of(result));
            next.addAll(args.subList(from, Math.min(from + most - 1, args.size())));
            result = once(op, next);
        }
        return result;
    }

    private Sql of(Op op, Sql... args) {
        return apply(op, List.of(args));
    }

    private Sql once(Op op, List<Sql> args) {
        Sql a = args.get(0);
        Sql b = args.get(args.size() - 1);
        if (op == Op.MODULO) {
            return of(Op.SUBTRACT, a, of(Op.MULTIPLY, b, of(Op.FLOOR, of(Op.DIVIDE, a, b))));
        } else if (EnumSet.of(Op.HOUR, Op.WEEKDAY, Op.MONTH, Op.DAY_OF_YEAR).contains(op)) {
            return new SqlCalendar(dialect, steps).part(op, a);
        }
        List<String> all = args.stream().map(Sql::text).toList();
        String sql =
                switch (op) {
                    case ADD -> arithmetic(all, " + ");
                    case SUBTRACT -> arithmetic(all, " - ");
                    case MULTIPLY -> arithmetic(all, " * ");
                    case DIVIDE -> arithmetic(List.of(a.text(), "NULLIF(" + b + ", 0)"), " / ");
                    case MODULO, HOUR, WEEKDAY, MONTH, DAY_OF_YEAR ->
                        throw new IllegalStateException("written with other operations");
                    case POWER -> power(a.text(), b.text());
                    case MIN, MAX ->
                        "CASE WHEN " + String.join(" IS NOT NULL AND ", all) + " IS NOT NULL THEN "
                                + dialect.extreme(op == Op.MAX, all) + " END";
                    case POSITIVE -> "CASE WHEN " + a + " > 0 THEN " + a + " END";
                    case EXCEPT ->
                        all.size() == 1
                                ? a.text()
                                : "CASE WHEN "
                                        + all.stream()
                                                .skip(1)
                                                .map(code -> a + " <> " + code)
                                                .collect(Collectors.joining(" AND "))
                                        + " THEN " + a + " END";
                    case ABS -> "abs(" + a + ")";
                    case SQRT -> "CASE WHEN " + a + " >= 0 THEN sqrt(" + a + ") END";
                    case LOG -> "CASE WHEN " + a + " > 0 THEN ln(" + a + ") END";
                    case EXP -> "CASE" + inRange(a.text(), "exp(" + a + ")") + " END";
                    // Spark's floor is a 64-bit integer. Numbers this large are whole already.
                    case FLOOR ->
                        "CASE WHEN abs(" + a + ") < 1e18 THEN " + dialect.asNumber("floor(" + a + ")") + " ELSE " + a
                                + " END";
                    case LESS -> truth(a + " < " + b);
                    case AT_MOST -> truth(a + " <= " + b);
                    case EQUAL -> truth(a + " = " + b);
                    case AND -> truth(holding(all) + " = " + all.size());
                    case OR -> truth(holding(all) + " > 0");
                    case NOT -> truth(a + " = 0");
                    case PARITY -> holding(all) + " % 2";
                };
        return steps.column(Sql.of(dialect.asNumber(sql), args));
    }

    private String arithmetic(List<String> args, String sign) {
        String result = String.join(sign, args);
        if (dialect != Dialect.POSTGRESQL) {
            return dialect.finite(result);
        }
        // PostgreSQL raises an error on overflow and on underflow, but its decimals do neither.
        String size = "abs(" + args.stream().map(this::wide).collect(Collectors.joining(sign)) + ")";
        boolean shrinks = sign.equals(" * ") || sign.equals(" / ");
        return "CASE" + (shrinks ? " WHEN " + size + " < 5e-324 THEN 0" : "") + " WHEN " + size + " < 1.79769e308 THEN "
                + result + " END";
    }

    private String wide(String number) {
        return dialect == Dialect.POSTGRESQL ? "CAST(" + number + " AS numeric)" : number;
    }

    private String power(String a, String b) {
        return "CASE WHEN " + a + " = 0 THEN CASE WHEN " + b + " = 0 THEN 1 WHEN " + b + " > 0 THEN 0 END WHEN " + a
                + " < 0 AND abs(" + b + ") < 1e18 AND " + b + " <> floor(" + b + ") THEN NULL"
                + inRange(wide(b) + " * " + wide("ln(abs(" + a + "))"), "power(" + a + ", " + b + ")") + " END";
    }

    /** Branches of a CASE: 0 if a result's logarithm is too small, the result if it fits, and none if it is too great. */
    static String inRange(String logarithm, String result) {
        return " WHEN " + logarithm + " < " + LEAST + " THEN 0 WHEN " + logarithm + " < " + GREATEST + " THEN "
                + result;
    }

    /** How many of the numbers are not 0. Unlike AND and OR, a sum is null whenever one of them is. */
    private static String holding(List<String> args) {
        return args.stream().map(arg -> truth(arg + " <> 0")).collect(Collectors.joining(" + ", "(", ")"));
    }

    private static String truth(String comparison) {
        return "CAST(" + comparison + " AS INTEGER)";
    }
}
