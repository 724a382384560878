package lamina.explain.diff;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.explain.Certainty;
import lamina.explain.CorrectionGroup;
import lamina.explain.EffectWords;
import lamina.explain.ModelWords;
import lamina.explain.RoundedNumbers;
import lamina.explain.TerminalText;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Model;
import lamina.model.Term;
import lamina.model.provenance.Estimate;
import lamina.model.wording.NamedParts;
import lamina.model.wording.Wording;

/** What {@code diff} prints: the features gained, lost and changed in meaning, and the rules and settings that differ. */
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
            lines.add("").fold("", "  ", "Expected score on new rows: " + score(before) + " -> " + score(after));
        }
        Optional<String> was = Certainty.rareClasses(before);
        Optional<String> is = Certainty.rareClasses(after);
        if (was.isPresent() || is.isPresent()) {
            lines.add("With a rare class, go by these:")
                    .fold("  before: ", was.orElse("not measured"))
                    .fold("  after:  ", is.orElse("not measured"));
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
        Stream<BiPredicate<Feature, Feature>> forms = Stream.of(
                Difference::sameForm,
                Difference::sameMembers,
                (a, b) -> a.regions().equals(b.regions()) && !Collections.disjoint(a.specifiers(), b.specifiers()),
                (a, b) -> a.columns().equals(b.columns())
                        && arity(a) == arity(b)
                        && windows(a).equals(windows(b)),
                (a, b) -> a.columns().equals(b.columns()) && windows(a).equals(windows(b)));
        List<BiPredicate<Effect, Effect>> likenesses = new ArrayList<>();
        forms.forEach(form -> likenesses.add((a, b) -> form.test(a.feature(), b.feature())));
        likenesses.add((a, b) ->
                !Collections.disjoint(a.feature().columns(), b.feature().columns())
                        && ChangeOfMeaning.of(before, a, after, b, now)
                                .filter(ChangeOfMeaning::sameShape)
                                .isPresent());
        for (BiPredicate<Effect, Effect> alike : likenesses) {
            for (Effect effect : CorrectionGroup.features(after)) {
                unmatched.stream()
                        .filter(other -> !earlier.containsKey(effect.name()) && alike.test(other, effect))
                        .findFirst()
                        .ifPresent(other -> {
                            earlier.put(effect.name(), other);
                            unmatched.remove(other);
                        });
            }
        }
        report(unmatched, earlier, lines);
    }

    /** @param earlier the partner of each later feature that has one, by the later's name */
    private void report(List<Effect> unmatched, Map<String, Effect> earlier, TerminalText lines) {
        TerminalText gained = new TerminalText();
        TerminalText lost = new TerminalText();
        TerminalText changed = new TerminalText();
        List<String> refitted = new ArrayList<>();
        unmatched.forEach(effect -> entry("- ", old, effect, lost));
        for (Effect effect : CorrectionGroup.features(after)) {
            Effect was = earlier.get(effect.name());
            if (was == null) {
                entry("+ ", now, effect, gained);
                continue;
            }
            Optional<ChangeOfMeaning> meaning = ChangeOfMeaning.of(before, was, after, effect, now);
            boolean sameForm = sameForm(was.feature(), effect.feature());
            if (meaning.map(ChangeOfMeaning::matters).orElse(true)) {
                change(was, effect, meaning.map(ChangeOfMeaning::phrases).orElse(List.of()), changed);
            } else if (!sameForm
                    || !before.target().classes().equals(after.target().classes())) {
                refitted.add(name(was, effect) + " in another form");
            } else if (shift(was, effect) > 0) {
                refitted.add(name(was, effect) + " by up to " + RoundedNumbers.rounded(shift(was, effect), 2));
            }
        }
        if (gained.size() + lost.size() + changed.size() == 0
                && !before.base().values().equals(after.base().values())) {
            refitted.add("the base");
        }
        TerminalText columns = new TerminalText();
        list(columns, "  now read: ", columns(after), columns(before), ",");
        list(columns, "  no longer read: ", columns(before), columns(after), ",");
        section(lines, "The features' columns:", columns);
        section(lines, "Features gained:", gained);
        section(lines, "Features lost:", lost);
        section(lines, "Features changed:", changed);
        if (!refitted.isEmpty()) {
            section(
                    lines,
                    "Refitted, with much the same meaning:",
                    new TerminalText().list("  ", refitted, ",", Integer.MAX_VALUE));
        }
    }

    private static List<String> columns(Model model) {
        return model.withoutCorrections().columns().stream().map(Wording::text).toList();
    }

    private static boolean sameForm(Feature a, Feature b) {
        return sameMembers(a, b) && a.regions().equals(b.regions()) && Objects.equals(a.curve(), b.curve());
    }

    /** All features of a sequence read the same column, so the kinds of window that they slide along it tell them apart. */
    private static Set<List<Object>> windows(Feature feature) {
        return feature.members().stream()
                .flatMap(member -> member.axes().stream())
                .flatMap(Difference::pooled)
                .map(pooled -> List.<Object>of(
                        pooled.window().getClass(), pooled.pool().kind()))
                .collect(Collectors.toSet());
    }

    private static Stream<Term.Pooled> pooled(Term term) {
        return term instanceof Term.Pooled pooled
                ? Stream.of(pooled)
                : term.parts().stream().flatMap(Difference::pooled);
    }

    private static int arity(Feature feature) {
        return feature.specifiers().get(0).axes().size();
    }

    static boolean sameMembers(Feature a, Feature b) {
        return a.members().size() == b.members().size()
                && new HashSet<>(a.members()).equals(new HashSet<>(b.members()));
    }

    /** The greatest change of a utility, between features of the same form and classes. */
    private static double shift(Effect was, Effect is) {
        double shift = 0;
        for (int region = 0; region < is.utilities().size(); region++) {
            List<Double> from = was.utilities().get(region).values();
            List<Double> to = is.utilities().get(region).values();
            for (int output = 0; output < to.size(); output++) {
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
            list(lines, INDENT + "members: ", members(wording, feature), List.of(), ",");
        }
    }

    private void change(Effect was, Effect is, List<String> meaning, TerminalText lines) {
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
            list(lines, INDENT + "members gained: ", members(now, to), members(old, from), ",");
            list(lines, INDENT + "members lost: ", members(old, from), members(now, to), ",");
        }
        if (!meaning.isEmpty()) {
            lines.list(INDENT, meaning, ";", Integer.MAX_VALUE);
        } else if (!from.regions().equals(to.regions())
                || !Objects.equals(from.curve(), to.curve())
                || sameMembers(from, to)) {
            lines.list(INDENT + "now: ", new EffectWords(after, now, is).phrases(), ";", LISTED_LINES);
            lines.list(INDENT + "before: ", new EffectWords(before, old, was).phrases(), ";", LISTED_LINES);
        }
        List<String> oldParts = NamedParts.of(before, old, from).stream()
                .map(NamedParts.Part::toString)
                .toList();
        List<String> parts = NamedParts.of(after, now, to).stream()
                .map(NamedParts.Part::toString)
                .toList();
        list(lines, INDENT + "parts gained: ", parts, oldParts, ";");
        list(lines, INDENT + "parts lost: ", oldParts, parts, ";");
        if (lines.size() == written) {
            lines.add(INDENT + "the same members and regions, in another order or form");
        }
    }

    private static List<String> members(Wording wording, Feature feature) {
        return feature.specifiers().stream().map(wording::member).toList();
    }

    private static void list(
            TerminalText lines, String label, List<String> items, List<String> except, String separator) {
        Set<String> left = new LinkedHashSet<>(items);
        except.forEach(left::remove);
        if (!left.isEmpty()) {
            lines.list(label, List.copyOf(left), separator, LISTED_LINES);
        }
    }
}
