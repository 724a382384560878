package lamina.explain;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.model.Effect;
import lamina.model.Model;
import lamina.model.file.JsonLayout;
import lamina.model.provenance.Firing;
import lamina.model.provenance.Origin;
import lamina.model.provenance.Revision;
import lamina.model.provenance.RulePlace;
import lamina.model.provenance.RuleRecord;
import lamina.model.wording.Wording;
import lamina.table.InputException;
import lamina.table.Names;

/** What {@code why MODEL FEATURE} prints: the firings that made a feature, from the last back to the first. */
public final class Lineage {
    /** Past this depth a branch is no further indented, and its numbers alone say what came from what. */
    private static final int DEEPEST = 10;

    private static final Pattern BID = Pattern.compile("(winning )?bid( of \\d+ weak effects together)?; assurance .*");

    private final Model model;
    private final Effect effect;
    private final List<Firing> firings;

    public Lineage(Model model, Effect effect) {
        this.model = model;
        this.effect = effect;
        this.firings = effect.origin().lineage();
    }

    /** The lineage of the feature with this name, in any letter case. */
    public static Lineage of(Model model, String name) {
        List<String> names = model.effects().stream().map(Effect::name).toList();
        return model.effects().stream()
                .filter(effect -> effect.name().equalsIgnoreCase(name))
                .findFirst()
                .map(effect -> new Lineage(model, effect))
                .orElseThrow(() -> new InputException("This model has no feature " + Names.quote(name) + ". "
                        + (names.isEmpty() ? "It has none at all." : "It has " + Names.list(names) + ".")));
    }

    /** Whether a rule stands in one of the expert's files. */
    public boolean expert(RulePlace rule) {
        return expert(model.provenance().rules(), rule);
    }

    public static boolean expert(RuleRecord rules, RulePlace rule) {
        return rules.files().stream()
                .anyMatch(file -> file.expert() && file.path().equals(rule.file()));
    }

    List<RulePlace> expertRules() {
        return firings.stream()
                .map(Firing::rule)
                .filter(this::expert)
                .distinct()
                .toList();
    }

    /** Whether a firing only made, priced or compared bids. It changed nothing of the feature. */
    public static boolean bookkeeping(Firing firing) {
        return !firing.made().isEmpty() && firing.made().stream().allMatch(BID.asMatchPredicate());
    }

    /** The firings that one rests on, looking through any bookkeeping between them. */
    public List<Integer> formers(int firing) {
        Set<Integer> found = new TreeSet<>();
        BitSet seen = new BitSet();
        for (Deque<Integer> open = new ArrayDeque<>(firings.get(firing).parents()); !open.isEmpty(); ) {
            int at = open.pop();
            if (!bookkeeping(firings.get(at))) {
                found.add(at);
            } else if (!seen.get(at)) {
                seen.set(at);
                open.addAll(firings.get(at).parents());
            }
        }
        return List.copyOf(found);
    }

    /** What each later update did, a sentence each, the earliest first. */
    public List<String> updates() {
        return effect.origin().revisions().stream().map(Lineage::words).toList();
    }

    private static String words(Revision update) {
        String rows = Names.count(update.rows(), "new row");
        String rules = update.rules().stream().map(RoundedNumbers::rule).collect(Collectors.joining(", then "));
        return (update.added()
                        ? rows + " formed it"
                        : rows + " changed its assurance by " + RoundedNumbers.signed(update.support(), 3)
                                + " nats, and "
                                + (update.cells() != update.cellsBefore()
                                        ? "its " + Names.count(update.cellsBefore(), "region") + " to " + update.cells()
                                        : update.moved() > 0
                                                ? "its utilities by up to " + RoundedNumbers.rounded(update.moved(), 2)
                                                : "kept the number of its regions"))
                + (rules.isEmpty() ? "." : ", by " + rules + ".");
    }

    /** The firings that no other depends on, last first. */
    private List<Integer> roots() {
        Set<Integer> parents =
                firings.stream().flatMap(firing -> firing.parents().stream()).collect(Collectors.toSet());
        return IntStream.iterate(firings.size() - 1, at -> at >= 0, at -> at - 1)
                .filter(at -> !parents.contains(at))
                .boxed()
                .toList();
    }

    /** The tree, with the bookkeeping of bids folded away. */
    public String text() {
        return text(false);
    }

    /** The tree, with every firing if {@code all}. */
    public String text(boolean all) {
        TerminalText lines =
                ModelWords.heading(model, Wording.in(model), effect).add("    " + ModelWords.origin(effect));
        double later = effect.origin().revisions().stream()
                .mapToDouble(Revision::support)
                .sum();
        String assurance = RoundedNumbers.rounded(effect.origin().assurance() - later, 4);
        if (effect.correction()) {
            lines.fold("    ", CorrectionGroup.MEANING + " These gained " + assurance + " nats on held-out rows.");
        } else if (!effect.origin().method().equals(Origin.GIVEN)) {
            lines.fold(
                    "    ",
                    "accepted at an assurance of " + assurance
                            + " nats (likelihood gained, less the cost of naming)"
                            + (later == 0
                                    ? ""
                                    : ", which is now "
                                            + RoundedNumbers.rounded(
                                                    effect.origin().assurance(), 4)));
        }
        expertRules().forEach(rule -> lines.add("    led to by your rule " + RoundedNumbers.rule(rule)));
        if (!updates().isEmpty()) {
            lines.add("").add("The updates that it has met, the earliest first:");
            updates().forEach(update -> lines.fold("  - ", update));
        }
        lines.add("").add("The firings that made it, last first. Beneath each stand those whose facts it used.");
        long folded = all ? 0 : firings.stream().filter(Lineage::bookkeeping).count();
        if (folded > 0) {
            lines.add("Left out: " + Names.count(folded, "firing") + " that only dealt with bids. --all shows them.");
        }
        BitSet seen = new BitSet();
        IntFunction<List<Integer>> beneath = all ? at -> firings.get(at).parents() : this::formers;
        roots().forEach(root -> branch(root, 0, "", "", seen, beneath, lines.add("")));
        return lines.toString();
    }

    private void branch(
            int at,
            int depth,
            String lead,
            String indent,
            BitSet seen,
            IntFunction<List<Integer>> beneath,
            TerminalText lines) {
        Firing firing = firings.get(at);
        String title = lead + "#" + (at + 1) + " " + (expert(firing.rule()) ? "your rule " : "")
                + RoundedNumbers.rule(firing.rule());
        if (seen.get(at)) {
            lines.add(title + ", as above");
            return;
        }
        seen.set(at);
        List<Integer> parents = beneath.apply(at);
        boolean deep = depth >= DEEPEST && !parents.isEmpty();
        lines.add(title + (deep ? ", from " + numbers(parents) : ""));
        String bar = indent + (parents.isEmpty() || deep ? "   " : "|  ");
        firing.made().forEach(fact -> lines.fold(bar + "made ", bar + "     ", fact));
        firing.matched().forEach(fact -> lines.fold(bar + "from ", bar + "     ", fact));
        for (int i = 0; i < parents.size(); i++) {
            boolean last = i + 1 == parents.size();
            String next = deep ? indent : indent + (last ? "   " : "|  ");
            branch(
                    parents.get(i),
                    depth + 1,
                    deep ? indent : indent + (last ? "`- " : "+- "),
                    next,
                    seen,
                    beneath,
                    lines);
        }
    }

    public static String numbers(List<Integer> firings) {
        return firings.stream().map(firing -> "#" + (firing + 1)).collect(Collectors.joining(", "));
    }

    /** The tree as a list, since a long chain would nest more deeply than readers of JSON allow. */
    public String json() {
        ObjectNode root = ListingJson.root()
                .put("feature", effect.name())
                .put("definition", Wording.in(model).feature(effect.feature()))
                .put("assurance", effect.origin().assurance());
        ListingJson.rule(effect.origin().rule(), root.putObject("rule"));
        ArrayNode experts = root.putArray("expertRules");
        expertRules().forEach(rule -> ListingJson.rule(rule, experts.addObject()));
        ArrayNode list = root.putArray("firings");
        for (int at = 0; at < firings.size(); at++) {
            Firing firing = firings.get(at);
            ObjectNode node = list.addObject().put("id", at + 1);
            ListingJson.rule(firing.rule(), node.putObject("rule"));
            node.put("expert", expert(firing.rule())).put("bookkeeping", bookkeeping(firing));
            firing.matched().forEach(node.putArray("matched")::add);
            firing.made().forEach(node.putArray("made")::add);
            ArrayNode parents = node.putArray("parents");
            firing.parents().forEach(parent -> parents.add(parent + 1));
        }
        ArrayNode updates = root.putArray("updates");
        for (Revision update : effect.origin().revisions()) {
            ArrayNode rules = updates.addObject()
                    .put("rows", update.rows())
                    .put("added", update.added())
                    .put("support", update.support())
                    .put("moved", update.moved())
                    .put("words", words(update))
                    .putArray("rules");
            update.rules().forEach(rule -> ListingJson.rule(rule, rules.addObject()));
        }
        return JsonLayout.of(root);
    }
}
