package lamina.explain.diff;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import lamina.explain.CorrectionGroup;
import lamina.explain.CurveWords;
import lamina.explain.ModelWords;
import lamina.explain.NamedParts;
import lamina.explain.RoundedNumbers;
import lamina.explain.TerminalText;
import lamina.model.Curve;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Model;
import lamina.model.provenance.Estimate;
import lamina.model.wording.Wording;

/** What {@code diff} prints: the features gained, lost and changed, and the rules and settings that differ. */
public final class Difference {
    private static final String INDENT = "      ";
    private static final int LISTED_LINES = 3;

    private final Model before;
    private final Model after;
    private final Wording old;
    private final Wording now;

    private Difference(Model before, Model after) {
        this.before = before;
        this.after = after;
        this.old = Wording.nameless(before);
        this.now = Wording.nameless(after);
    }

    public static String of(Model before, Model after) {
        TerminalText lines = new TerminalText();
        new Difference(before, after).features(lines);
        CorrectionGroup earlier = CorrectionGroup.of(before);
        CorrectionGroup later = CorrectionGroup.of(after);
        if (!earlier.sameAs(later)) {
            lines.add("").fold("", "Corrections: " + earlier.words() + " -> " + later.words());
        }
        ProvenanceDifference.add(before, after, lines);
        if (lines.size() == 0) {
            return "The models have the same features, utilities, rules, settings and data.\n";
        }
        if (before.provenance().estimate() != null || after.provenance().estimate() != null) {
            lines.add("").add("Expected score on new rows: " + score(before) + " -> " + score(after));
        }
        return lines.toString().strip() + "\n";
    }

    private static String score(Model model) {
        Estimate estimate = model.provenance().estimate();
        return estimate == null
                ? "not estimated"
                : RoundedNumbers.score(model.target(), estimate.score()) + " (standard error "
                        + RoundedNumbers.score(model.target(), estimate.error()) + ")";
    }

    static void section(TerminalText lines, String title, TerminalText body) {
        if (body.size() > 0) {
            lines.add("").add(title).add(body);
        }
    }

    private void features(TerminalText lines) {
        List<Effect> unmatched = new ArrayList<>(CorrectionGroup.features(before));
        Map<String, Effect> earlier = new HashMap<>();
        // Names change from one run to the next, so features are paired by what they are: the closest likeness first.
        List<BiPredicate<Feature, Feature>> likenesses = List.of(
                (a, b) -> sameMembers(a, b) && a.regions().equals(b.regions()) && Objects.equals(a.curve(), b.curve()),
                Difference::sameMembers,
                (a, b) -> a.regions().equals(b.regions()) && !Collections.disjoint(a.specifiers(), b.specifiers()),
                (a, b) -> a.columns().equals(b.columns()) && arity(a) == arity(b));
        for (BiPredicate<Feature, Feature> alike : likenesses) {
            for (Effect effect : CorrectionGroup.features(after)) {
                unmatched.stream()
                        .filter(other ->
                                !earlier.containsKey(effect.name()) && alike.test(other.feature(), effect.feature()))
                        .findFirst()
                        .ifPresent(other -> {
                            earlier.put(effect.name(), other);
                            unmatched.remove(other);
                        });
            }
        }
        TerminalText gained = new TerminalText();
        TerminalText lost = new TerminalText();
        TerminalText changed = new TerminalText();
        List<String> refitted = new ArrayList<>();
        unmatched.forEach(effect -> entry("- ", old, effect, lost));
        for (Effect effect : CorrectionGroup.features(after)) {
            Effect was = earlier.get(effect.name());
            if (was == null) {
                entry("+ ", now, effect, gained);
            } else if (!likenesses.get(0).test(was.feature(), effect.feature())
                    || (effect.feature().curve() != null
                            && !old.feature(was.feature()).equals(now.feature(effect.feature())))) {
                change(was, effect, changed);
            } else if (shift(was, effect) > 0) {
                refitted.add(name(was, effect) + " by up to " + RoundedNumbers.rounded(shift(was, effect), 2));
            }
        }
        if (!before.base().values().equals(after.base().values())) {
            refitted.add("the base");
        }
        section(lines, "Features gained:", gained);
        section(lines, "Features lost:", lost);
        section(lines, "Features changed:", changed);
        if (!refitted.isEmpty()) {
            section(
                    lines,
                    "The same features with other utilities:",
                    new TerminalText().list("  ", refitted, ",", Integer.MAX_VALUE));
        }
    }

    private static int arity(Feature feature) {
        return feature.specifiers().get(0).axes().size();
    }

    private static boolean sameMembers(Feature a, Feature b) {
        return a.members().size() == b.members().size()
                && new HashSet<>(a.members()).equals(new HashSet<>(b.members()));
    }

    /** The greatest change of a utility. Models of different numbers of classes are compared as far as both go. */
    private static double shift(Effect was, Effect is) {
        double shift = 0;
        for (int region = 0; region < is.utilities().size(); region++) {
            List<Double> from = was.utilities().get(region).values();
            List<Double> to = is.utilities().get(region).values();
            for (int output = 0; output < Math.min(from.size(), to.size()); output++) {
                shift = Math.max(shift, Math.abs(to.get(output) - from.get(output)));
            }
        }
        return shift;
    }

    private static String name(Effect was, Effect is) {
        return is.name() + (was.name().equals(is.name()) ? "" : " (was " + was.name() + ")");
    }

    private static void entry(String mark, Wording wording, Effect effect, TerminalText lines) {
        Feature feature = effect.feature();
        lines.tagged("  " + mark + effect.name() + " ", wording.feature(feature), ModelWords.share(effect));
        if (feature.specifiers().size() > 1) {
            list(lines, "members: ", members(wording, feature), List.of(), ",");
        }
    }

    private void change(Effect was, Effect is, TerminalText lines) {
        Feature from = was.feature();
        Feature to = is.feature();
        lines.tagged(
                "  ~ " + name(was, is) + " ",
                now.feature(to),
                RoundedNumbers.percent(was.share()) + " -> " + ModelWords.share(is));
        int written = lines.size();
        if (!old.feature(from).equals(now.feature(to))) {
            lines.fold(INDENT + "was: ", old.feature(from));
        }
        if (from.specifiers().size() > 1 || to.specifiers().size() > 1) {
            list(lines, "members gained: ", members(now, to), members(old, from), ",");
            list(lines, "members lost: ", members(old, from), members(now, to), ",");
        }
        if (from.regions().size() > 1 || to.regions().size() > 1) {
            list(lines, "regions gained: ", regions(now, to), regions(old, from), ";");
            list(lines, "regions lost: ", regions(old, from), regions(now, to), ";");
        }
        list(lines, "curve now: ", shape(after, now, is), List.of(), ";");
        list(lines, "curve before: ", shape(before, old, was), List.of(), ";");
        list(lines, "knots gained: ", knots(now, to), knots(old, from), ";");
        list(lines, "knots lost: ", knots(old, from), knots(now, to), ";");
        List<String> oldParts = NamedParts.of(before, old, from).stream()
                .map(NamedParts.Part::toString)
                .toList();
        List<String> parts = NamedParts.of(after, now, to).stream()
                .map(NamedParts.Part::toString)
                .toList();
        list(lines, "parts gained: ", parts, oldParts, ";");
        list(lines, "parts lost: ", oldParts, parts, ";");
        if (lines.size() == written) {
            lines.add(INDENT + "the same members and regions, in another order or form");
        }
    }

    private static List<String> members(Wording wording, Feature feature) {
        return feature.specifiers().stream().map(wording::member).toList();
    }

    private static List<String> regions(Wording wording, Feature feature) {
        return IntStream.range(0, feature.regions().size() - (feature.curve() == null ? 0 : 1))
                .mapToObj(region -> wording.step(feature, region))
                .toList();
    }

    private static List<String> shape(Model model, Wording wording, Effect effect) {
        return CurveWords.of(model, wording, effect).map(CurveWords::phrases).orElse(List.of());
    }

    private static List<String> knots(Wording wording, Feature feature) {
        Curve curve = feature.curve();
        return curve == null
                ? List.of()
                : curve.knots().stream()
                        .map(knot -> wording.place(feature, knot))
                        .toList();
    }

    private static void list(
            TerminalText lines, String label, List<String> items, List<String> except, String separator) {
        Set<String> left = new LinkedHashSet<>(items);
        except.forEach(left::remove);
        if (!left.isEmpty()) {
            lines.list(INDENT + label, List.copyOf(left), separator, LISTED_LINES);
        }
    }
}
