package lamina.model.wording;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.InputColumn;
import lamina.model.Member;
import lamina.model.Region;
import lamina.model.Term;

/** The titles of features that are read at several members. */
final class WordingOfMembers {
    private static final int FEW_COLUMNS = 6;
    private static final int FEW_MEMBERS = 4;
    private static final int BRIEF_LETTERS = 40;

    private final Wording wording;
    private final GroupNames groups;
    private final Map<String, Integer> positions = new HashMap<>();

    WordingOfMembers(Wording wording, List<InputColumn> inputs, GroupNames groups) {
        this.wording = wording;
        this.groups = groups;
        inputs.forEach(input -> positions.put(input.name(), positions.size()));
    }

    /** The title of a table. */
    String shared(Feature feature) {
        int size = feature.regions().size();
        if (size == 1) {
            return counted(feature, 0);
        }
        List<String> patterns = IntStream.range(0, size)
                .mapToObj(region -> wording.step(feature, region))
                .toList();
        String each = String.join(feature.members().get(0).axes().size() == 1 ? ", " : "; ", patterns);
        boolean brief = each.length() <= BRIEF_LETTERS
                && IntStream.range(0, size)
                        .allMatch(region -> wording.unless(feature, region).isEmpty());
        return brief
                ? "number of each of [" + each + "] in " + these(feature)
                : "a score for each " + cells(feature) + ", added up over " + places(feature);
    }

    /** The title of a curve. Two counts are named, since nothing else would say what it is about. */
    String curve(Feature feature) {
        List<Member> members = feature.members();
        List<Term> axes = members.stream().map(member -> member.axes().get(0)).toList();
        return members.size() == 2
                        && members.get(0).sign() > members.get(1).sign()
                        && axes.stream().allMatch(axis -> axis.depth() > 0)
                ? "a curve over " + wording.term(axes.get(0)) + ", minus the same curve over "
                        + wording.term(axes.get(1))
                : "one curve, summed over " + these(feature);
    }

    /** What a shared table's regions are: {@code pattern of b, o and x}. */
    private static String cells(Feature feature) {
        List<Condition> tests = feature.regions().stream()
                .flatMap(region -> region.conditions().stream())
                .toList();
        if (feature.members().get(0).axes().size() == 1) {
            return tests.stream().allMatch(Condition.Among.class::isInstance) ? "value" : "range of values";
        }
        List<String> texts = tests.stream()
                .flatMap(test -> test instanceof Condition.Among among ? among.values().stream() : Stream.empty())
                .distinct()
                .sorted()
                .map(Wording::text)
                .toList();
        return "pattern of " + (texts.size() < 2 || texts.size() > FEW_COLUMNS ? "values" : Wording.listed(texts));
    }

    /** The members, with at least the first by name. */
    private String places(Feature feature) {
        List<Member> members = feature.members();
        String these = these(feature);
        if (!these.equals("these " + Wording.noun(members))) {
            return these;
        }
        return members.get(0).axes().size() == 1
                ? these + " (" + wording.member(members.get(0)) + ", ..., "
                        + wording.member(members.get(members.size() - 1)) + ")"
                : these + " like " + wording.member(members.get(0));
    }

    /**
     * The number of a feature's members in one region. A pattern of plain values is given once for all; one of ranges or
     * truth values means nothing without its columns, so the members' own conditions are given.
     */
    String counted(Feature feature, int region) {
        List<Member> members = feature.members();
        Region own = feature.regions().get(region);
        boolean truths = members.get(0).axes().stream().anyMatch(WordingOfValues::truth);
        boolean ranges = members.get(0).axes().size() > 1
                && own.conditions().stream().allMatch(test -> test.axes().size() == 1)
                && wording.step(feature, region).startsWith("(");
        if (!(truths || ranges)
                || members.stream().anyMatch(member -> member.sign() < 0)
                || !wording.unless(feature, region).isEmpty()) {
            return wording.tally(feature, region, these(feature));
        }
        return members.size() <= (members.get(0).axes().size() == 1 ? 2 * FEW_COLUMNS : FEW_MEMBERS)
                ? members.stream()
                        .map(member -> wording.region(own, member.axes()))
                        .collect(Collectors.joining("; ", "how many of these hold: ", ""))
                : "how many of " + members.size() + " conditions like this one hold: "
                        + wording.region(own, members.get(0).axes());
    }

    /** The members as a whole: {@code these 8 triples}. */
    String these(Feature feature) {
        List<Member> members = feature.members();
        int arity = members.get(0).axes().size();
        if (arity > 1 && members.size() == 2 && 2 * arity <= FEW_COLUMNS) {
            return "these " + Wording.noun(members)
                    + members.stream().map(wording::member).collect(Collectors.joining(", ", " {", "}"));
        }
        Set<String> columns = feature.columns();
        boolean named = columns.size() <= FEW_COLUMNS
                && feature.members().size() >= columns.size()
                && feature.members().stream()
                        .flatMap(member -> member.axes().stream())
                        .allMatch(Term.Input.class::isInstance);
        return "these " + Wording.noun(feature.members())
                + groups.ofColumns(columns).map(name -> " among " + name).orElse("")
                + (named
                        ? columns.stream()
                                .sorted(Comparator.comparingInt(column -> positions.getOrDefault(column, 0)))
                                .map(Wording::text)
                                .collect(Collectors.joining(", ", arity == 1 ? " (" : " (of ", ")"))
                        : "");
    }
}
