package lamina.export;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.model.Condition;
import lamina.model.Curve;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.InputColumn;
import lamina.model.Member;
import lamina.model.Region;
import lamina.model.Term;
import lamina.model.window.Filter;
import lamina.model.window.LetterWindow;
import lamina.model.window.Pool;
import lamina.table.InputException;
import org.apache.commons.io.IOUtils;

/** Terms, regions and counts as functions in DRL, over the helpers in {@code export.drl}. */
final class DrlFunctions {
    /** A Java method holds 64 KB of code, and a letter of these statements makes at most two bytes. */
    private static final int METHOD_LETTERS = 24_000;

    private static final int INLINE_LETTERS = 2_000;

    private final StringBuilder written = new StringBuilder();
    private final Inputs inputs;
    private final Map<List<Object>, String> features = new HashMap<>();
    private final Map<List<String>, String> lists = new HashMap<>();
    private int named;
    private boolean filtering;

    DrlFunctions(Inputs inputs) {
        this.inputs = inputs;
    }

    /** Statements in runs that each fit one method. */
    static List<List<String>> runs(List<String> statements) {
        List<List<String>> runs = new ArrayList<>(List.of(new ArrayList<>()));
        int letters = 0;
        for (String statement : statements) {
            if (letters > 0 && letters + statement.length() > METHOD_LETTERS) {
                runs.add(new ArrayList<>());
                letters = 0;
            }
            runs.get(runs.size() - 1).add(statement);
            letters += statement.length();
        }
        return runs;
    }

    /** A call that gives an effect's {@link #counts}, with its unknown members counted apart in one more place. */
    String counts(Effect effect) {
        return counts(effect.feature(), member -> {
            List<String> reasons = new ArrayList<>();
            List<String> columns =
                    inputs.mayBeNew(member).stream().map(InputColumn::name).toList();
            if (!columns.isEmpty()) {
                reasons.add("newValues(row, " + list(columns) + ") >= "
                        + Member.unknownFrom(member.columns().size()));
            }
            effect.defined().forEach(axis -> reasons.add(term(member.axes().get(axis)) + " == null"));
            return String.join(" || ", reasons);
        });
    }

    /**
     * A call that gives, for each of a feature's regions and knots, the sum of the signs of the members in it.
     *
     * @param unknown a condition under which a member is left out, or ""
     */
    private String counts(Feature feature, Function<Member, String> unknown) {
        List<String> guards = feature.members().stream()
                .map(unknown)
                .map(holds -> holds.isEmpty() ? "" : "if (" + holds + ") counts[" + feature.cells() + "]++; else ")
                .toList();
        String name = features.get(List.of(feature, guards));
        if (name == null) {
            String place = place(feature);
            List<String> members = IntStream.range(0, guards.size())
                    .mapToObj(at -> guards.get(at) + place + "(counts, "
                            + array(feature.members().get(at).axes()) + ", "
                            + feature.members().get(at).sign() + ");")
                    .toList();
            List<String> body = new ArrayList<>();
            String key = "Integer.valueOf(" + features.size() + ")";
            body.add("double[] counts = (double[]) row.get(" + key + ");");
            body.add("if (counts != null) return counts;");
            body.add("counts = new double[" + (feature.cells() + 1) + "];");
            body.addAll(fit(members, "Map row, double[] counts", "row, counts"));
            body.add("row.put(" + key + ", counts);");
            body.add("return counts;");
            name = function("double[] counts", "Map row", body);
            features.put(List.of(feature, guards), name);
        }
        return name + "(row)";
    }

    /** A function that adds a member's sign to its region's count, or shares it between two knots of the curve. */
    private String place(Feature feature) {
        List<String> body = new ArrayList<>(List.of("int region = " + regions(feature.regions()) + "(at);"));
        Curve curve = feature.curve();
        if (curve != null) {
            body.add("if (region == " + (feature.regions().size() - 1) + ") share(counts, region, sign, Math.max("
                    + DrlText.number(curve.least()) + ", Math.min(" + DrlText.number(curve.greatest())
                    + ", number(at[0]))), " + DrlText.numbers(curve.knots()) + ");");
        }
        body.add((curve == null ? "" : "else ") + "if (region >= 0) counts[region] += sign;");
        return function("void place", "double[] counts, Object[] at, int sign", body);
    }

    /** The statements themselves if they fit one method, and else calls of functions that hold them. */
    private List<String> fit(List<String> statements, String parameters, String arguments) {
        List<List<String>> runs = runs(statements);
        return runs.size() == 1
                ? statements
                : runs.stream()
                        .map(run -> function("void part", parameters, run) + "(" + arguments + ");")
                        .toList();
    }

    /** A function from a member's axes to the first region that holds, or -1. */
    private String regions(List<Region> regions) {
        CategoryTable table = CategoryTable.of(regions).orElse(null);
        if (table != null) {
            return function(
                    "int region",
                    "Object[] at",
                    List.of(
                            "if (at[0] == null) return " + (table.missing() < regions.size() ? table.missing() : -1)
                                    + ";",
                            "Object found = lookUp(at[0], " + DrlText.dictionary(table.regions()) + ");",
                            "return found == null ? -1 : Integer.parseInt((String) found);"));
        }
        List<List<String>> runs = runs(IntStream.range(0, regions.size())
                .mapToObj(region -> "if (" + holds(regions.get(region)) + ") return " + region + ";")
                .toList());
        String name = "";
        for (int run = runs.size() - 1; run >= 0; run--) {
            List<String> body = new ArrayList<>(runs.get(run));
            body.add("return " + (name.isEmpty() ? "-1" : name + "(at)") + ";");
            name = function("int region", "Object[] at", body);
        }
        return name;
    }

    private String holds(Region region) {
        return region.conditions().isEmpty()
                ? "true"
                : region.conditions().stream().map(this::holds).collect(Collectors.joining(" && "));
    }

    private String holds(Condition condition) {
        String axes = condition.axes().stream().map(axis -> "at[" + axis + "]").collect(Collectors.joining(", "));
        if (condition instanceof Condition.Among among) {
            return "among(" + axes + ", " + list(among.values()) + ", " + among.orMissing() + ")";
        } else if (condition instanceof Condition.Exactly exactly) {
            return "number(" + axes + ") == " + DrlText.number(exactly.value());
        } else if (condition instanceof Condition.Between between) {
            return "within(" + axes + ", "
                    + (between.above() == null ? "Double.NEGATIVE_INFINITY" : DrlText.number(between.above())) + ", "
                    + (between.atMost() == null ? "Double.POSITIVE_INFINITY" : DrlText.number(between.atMost())) + ", "
                    + between.orMissing() + ")";
        } else if (condition instanceof Condition.Differ differ) {
            return "distance(" + axes + ") == " + DrlText.number(differ.by());
        }
        return (condition instanceof Condition.Same ? "same(" : "less(") + axes + ")";
    }

    /** An expression whose value is a Double, a String, or null for a missing value. */
    private String term(Term term) {
        if (term instanceof Term.Input input) {
            return "input(row, " + DrlText.literal(input.column()) + ")";
        } else if (term instanceof Term.Pooled pooled
                && pooled.window() instanceof Filter filter
                && pooled.pool().kind() != Pool.Kind.SOFT_BEST) {
            return filtered(pooled, filter);
        } else if (term instanceof Term.Constant constant) {
            return "Double.valueOf(" + DrlText.number(constant.value()) + ")";
        } else if (term instanceof Term.Named part) {
            return term(part.of());
        } else if (term instanceof Term.Count count) {
            return "Double.valueOf(" + counts(count.of(), member -> "") + "[" + count.region() + "])";
        } else if (term instanceof Term.Pooled pooled && pooled.window() instanceof LetterWindow letters) {
            return DrlLetters.pooled(pooled, term(letters.of()));
        } else if (term instanceof Term.Pooled) {
            throw new InputException(
                    "this model takes the soft best of a filter, which exported rules cannot do. Score it with lamina predict.");
        } else if (term instanceof Term.Apply apply) {
            return "operation(\"" + apply.op() + "\", " + array(apply.args()) + ")";
        } else if (term instanceof Term.OneOf group) {
            return "oneOf(" + term(group.of()) + ", " + list(group.values()) + ")";
        } else if (term instanceof Term.Rank rank) {
            return "rank(" + term(rank.of()) + ", " + list(rank.order()) + ")";
        }
        Term.Swap swap = (Term.Swap) term;
        return "swap(" + term(swap.of()) + ", " + list(swap.from()) + ", " + list(swap.to()) + ")";
    }

    /** Plain columns go by a list of their names, which the test for new values shares. */
    private String filtered(Term.Pooled pooled, Filter filter) {
        if (!filtering) {
            filtering = true;
            try {
                written.append(IOUtils.resourceToString("/lamina/export/filters.drl", StandardCharsets.UTF_8));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        List<String> names = filter.of().stream()
                .filter(Term.Input.class::isInstance)
                .map(part -> ((Term.Input) part).column())
                .toList();
        String values = names.size() == filter.of().size() ? "inputs(row, " + list(names) + ")" : array(filter.of());
        return "poolScores(filterScores(" + values + ", " + filter.rows() + ", " + filter.stride() + ", "
                + DrlText.numbers(
                        filter.weights().stream().flatMap(List::stream).toList()) + ", "
                + filter.weights().get(0).size() + ", " + pooled.stretch().start(filter.length()) + ", "
                + pooled.stretch().end(filter.length()) + "), \""
                + pooled.pool().kind() + "\", "
                + DrlText.number(pooled.pool().above()) + ")";
    }

    private String array(List<Term> terms) {
        return array(terms.stream().map(this::term).toList(), "Map row", "row");
    }

    /** An expression whose value is a list of these texts. */
    String list(List<String> texts) {
        return lists.computeIfAbsent(
                texts, unused -> array(texts.stream().map(DrlText::literal).toList(), "", ""));
    }

    private String array(List<String> items, String parameter, String argument) {
        String inline = "new Object[] {" + String.join(", ", items) + "}";
        if (inline.length() <= INLINE_LETTERS) {
            return inline;
        }
        String comma = parameter.isEmpty() ? "" : ", ";
        List<String> body = new ArrayList<>(List.of("Object[] items = new Object[" + items.size() + "];"));
        List<String> filling = IntStream.range(0, items.size())
                .mapToObj(at -> "items[" + at + "] = " + items.get(at) + ";")
                .toList();
        body.addAll(fit(filling, parameter + comma + "Object[] items", argument + comma + "items"));
        body.add("return items;");
        return function("Object[] items", parameter, body) + "(" + argument + ")";
    }

    /** Writes a function from its type and the stem of its name, and gives its name. */
    String function(String typeAndStem, String parameters, List<String> body) {
        String head = typeAndStem + ++named;
        written.append("\nfunction " + head + "(" + parameters + ") {\n    " + String.join("\n    ", body) + "\n}\n");
        return head.substring(head.indexOf(' ') + 1);
    }

    @Override
    public String toString() {
        return written.toString();
    }
}
