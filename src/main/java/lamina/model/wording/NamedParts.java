package lamina.model.wording;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.Term;

/** What a feature's definition mentions without spelling it out: named parts, and counts over many members. */
public final class NamedParts {
    private final Wording wording;
    private final Set<Feature> effects;
    private final Set<Term> seen = new HashSet<>();
    private final List<Part> parts = new ArrayList<>();

    /** A name and what it stands for. */
    public record Part(String name, String definition) {
        @Override
        public String toString() {
            return name + " = " + definition;
        }
    }

    private NamedParts(Model model, Wording wording) {
        this.wording = wording;
        this.effects = model.effects().stream().map(Effect::feature).collect(Collectors.toSet());
    }

    /** A feature's parts, from the top down. */
    public static List<Part> of(Model model, Wording wording, Feature feature) {
        NamedParts parts = new NamedParts(model, wording);
        Deque<Term> open = new ArrayDeque<>();
        feature.specifiers().forEach(member -> open.addAll(member.axes()));
        while (!open.isEmpty()) {
            Term term = open.remove();
            if (parts.seen.add(term) && parts.visit(term)) {
                open.addAll(term.parts());
            }
        }
        return parts.parts.stream().distinct().toList();
    }

    /** Notes a term's definition if it needs one, and says whether what lies beneath it still does. */
    private boolean visit(Term term) {
        if (term instanceof Term.Named named) {
            parts.add(new Part(
                    Wording.text(named.name()),
                    named.of() instanceof Term.OneOf group
                            ? "one of "
                                    + group.values().stream().map(Wording::text).collect(Collectors.joining(", "))
                            : wording.term(named.of())));
        } else if (term instanceof Term.Count count && count.of().members().size() > 1) {
            if (effects.contains(count.of())) {
                return false;
            }
            List<Member> members = count.of().members();
            String all = members.stream().map(wording::member).collect(Collectors.joining(", "));
            if (!wording.term(count).contains(all)) {
                parts.add(new Part("the " + Wording.noun(members), all));
            }
        }
        return true;
    }
}
