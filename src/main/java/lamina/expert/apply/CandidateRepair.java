package lamina.expert.apply;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import lamina.expert.constraint.Invariance;
import lamina.fit.Proposal;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.provenance.Level;
import lamina.select.Candidate;
import lamina.select.Evaluation;

/** Remakes a refused candidate: with thresholds under a direction, with its images under an invariant, and without offending members. */
record CandidateRepair(HardKnowledge hard, VetoForecast forecast, NameResolver names) {
    /** Repairing the result again gives nothing new, so the rule that calls this ends. */
    List<Candidate> of(Candidate refused, Evaluation evaluation) {
        Feature feature =
                hard.withThresholds(refused.feature(), evaluation.study().variables());
        Invariance invariance = hard.invariants().invariance();
        Set<List<Member>> choices = new LinkedHashSet<>();
        for (boolean odd : invariance.forms()) {
            List<List<Member>> orbits = invariance.orbits(feature, odd);
            // Of two members that clash, either may be the one to keep.
            choices.add(shed(feature, orbits, false));
            choices.add(shed(feature, orbits, true));
        }
        Proposal old = refused.proposal();
        return choices.stream()
                .filter(members -> !members.isEmpty())
                .map(members -> feature.withMembers(members))
                .filter(mended -> !mended.equals(old.feature()) && !(old.weak() && repeats(old.feature(), mended)))
                .filter(mended -> evaluation.proposals().stream()
                        .noneMatch(accepted -> accepted.feature().equals(mended)))
                .map(mended -> new Candidate(
                        new Proposal(mended, old.prior(), old.cost(), old.weak()),
                        level(refused, mended),
                        refused.method(),
                        evaluation))
                .toList();
    }

    private List<Member> shed(Feature feature, List<List<Member>> orbits, boolean lastFirst) {
        List<Member> all = orbits.stream().flatMap(List::stream).toList();
        if (all.isEmpty() || passes(feature, all)) {
            return all;
        }
        List<Member> kept = List.of();
        for (int i = 0; i < orbits.size(); i++) {
            List<Member> more = new ArrayList<>(kept);
            more.addAll(lastFirst ? 0 : kept.size(), orbits.get(lastFirst ? orbits.size() - 1 - i : i));
            kept = passes(feature, more) ? more : kept;
        }
        return kept;
    }

    private boolean passes(Feature feature, List<Member> members) {
        Feature trial = feature.withMembers(members);
        return hard.brokenByMembers(trial).isEmpty() && !forecast.refuses(trial);
    }

    /** Every column has a weak table, and those of one orbit are all repaired to the same feature. Only the first column's is kept. */
    private boolean repeats(Feature table, Feature mended) {
        return table.columns().size() == 1
                && mended.columns().stream()
                        .anyMatch(column -> names.position(column)
                                < names.position(table.columns().iterator().next()));
    }

    private static Level level(Candidate refused, Feature mended) {
        return switch (refused.level()) {
            case PATTERN, CLASS, GROUP, DERIVED -> mended.specifiers().size() > 1 ? Level.CLASS : Level.PATTERN;
            default -> refused.level();
        };
    }
}
