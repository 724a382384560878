package lamina.expert.verdict;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.expert.apply.ExpertKnowledge;
import lamina.expert.apply.Hint;
import lamina.expert.constraint.MemberKeys;
import lamina.expert.constraint.Transformation;
import lamina.fit.Fit;
import lamina.fit.Operator;
import lamina.fit.Proposal;
import lamina.fit.Study;
import lamina.fit.bins.Layout;
import lamina.model.Feature;
import lamina.model.InputColumn;
import lamina.model.Member;
import lamina.select.Candidate;

/** Tests the claims that an operator's images act like their originals, and that a layout's neighbours belong together. */
final class OperatorTrials {
    private static final int SHUFFLES = 1999;
    private static final int RIVAL_LAYOUTS = 19;
    private static final int MOST_MEMBERS = 200;

    private final Counterfactuals model;
    private final ExpertKnowledge knowledge;

    OperatorTrials(Counterfactuals model, ExpertKnowledge knowledge) {
        this.model = model;
        this.knowledge = knowledge;
    }

    /** By the features that it formed, and by the most important one that it moves: with its images, and apart from them. */
    HintTrial symmetry(Hint hint) {
        List<Operator> signed = knowledge.operators(hint);
        List<Candidate> formed = model.features(hint::inspired);
        double worth = model.worth(formed);
        List<Candidate> moved = model.features(feature -> feature.feature().specifiers().stream()
                .anyMatch(member -> signed.get(0).images(member).stream().anyMatch(image -> !image.equals(member))));
        if (moved.isEmpty()) {
            return HintTrial.of(hint, formed, worth, 0);
        }
        Proposal chief = moved.get(0).proposal();
        List<Feature> closures = signed.stream()
                .map(operator -> withImages(chief.feature(), operator))
                .toList();
        if (closures.get(0).equals(chief.feature())) {
            return HintTrial.of(hint, formed, worth, model.evidence(model.without(moved.subList(0, 1)), model.fit()));
        }
        Proposal original = new Proposal(chief.feature(), chief.prior(), 0, false);
        Likeness likeness = Likeness.of(
                model,
                closures.get(0).columns(),
                closures.stream()
                        .map(closure -> List.of(new Proposal(closure, chief.prior(), 0, false)))
                        .toList(),
                List.of(original));
        double withoutImages = model.evidence(likeness.rest(), model.beside(likeness.rest(), List.of(original)));
        // The search chose the original for how well it did on these rows, and its images had no such luck.
        double luck = Math.max(
                chief.cost(), Math.log(model.study().variables().primitives().size()));
        return new HintTrial(
                hint,
                formed,
                worth,
                likeness.evidence() - Math.max(0, withoutImages),
                0,
                likeness.against() - luck,
                likeness.departure(),
                "");
    }

    private static Feature withImages(Feature feature, Operator operator) {
        MemberKeys canonical = new MemberKeys(feature);
        Set<String> keys =
                feature.members().stream().map(canonical::key).collect(Collectors.toCollection(HashSet::new));
        List<Member> members = new ArrayList<>(feature.members());
        for (Member member : feature.members()) {
            operator.images(member).stream()
                    .filter(image -> keys.add(canonical.key(image)))
                    .forEach(members::add);
        }
        return feature.withMembers(members);
    }

    /** By the features that its shifts and turns formed, and by whether the places that features join lie closer than by chance. */
    HintTrial layout(Hint hint) {
        Layout layout = model.study().layout();
        // One table for every place needs no layout.
        List<Candidate> formed = model.features(feature -> hint.inspired(feature)
                && (feature.arity() > 1
                        || feature.columns().size() < layout.places().size()));
        double worth = model.worth(formed);
        return HintTrial.of(
                hint, formed, worth > 0 ? Math.min(worth, overShuffled(formed, layout)) : worth, closeness(layout));
    }

    /** Any layout offers the search many features, so those of this one must beat the same on the best of some shuffled ones. */
    private double overShuffled(List<Candidate> formed, Layout layout) {
        Study study = model.study();
        List<String> columns = layout.places().stream()
                .map(layout::column)
                .map(Objects::requireNonNull)
                .toList();
        Collection<List<String>> kinds = columns.stream()
                .collect(Collectors.groupingBy(
                        column -> study.variables().of(knowledge.term(column)).scale(),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values();
        Fit rest = model.without(formed);
        Random random = new Random(study.seed());
        List<Proposal> best = List.of();
        double most = Double.NEGATIVE_INFINITY;
        for (int shuffle = 0; shuffle < RIVAL_LAYOUTS; shuffle++) {
            Map<String, String> moves = new HashMap<>();
            for (List<String> kind : kinds) {
                List<String> shuffled = new ArrayList<>(kind);
                Collections.shuffle(shuffled, random);
                IntStream.range(0, kind.size()).forEach(at -> moves.put(kind.get(at), shuffled.get(at)));
            }
            Transformation moved = new Transformation(moves, Map.of());
            List<Proposal> rivals = formed.stream()
                    .map(Candidate::proposal)
                    .map(own -> new Proposal(
                            own.feature()
                                    .withMembers(own.feature().members().stream()
                                            .map(member -> moved.image(member, 1))
                                            .toList()),
                            own.prior(),
                            own.cost(),
                            own.weak()))
                    .toList();
            double guess = rest.guess(study.counted(rivals.get(0)));
            if (guess > most) {
                most = guess;
                best = rivals;
            }
        }
        return model.evidence(model.beside(rest, best), model.fit());
    }

    /** A permutation test, whose p-value is turned into evidence by Sellke, Bayarri and Berger's bound. */
    private double closeness(Layout layout) {
        List<InputColumn.Place> places = new ArrayList<>(layout.places());
        List<int[]> sets = model.features(feature -> !feature.weak()).stream()
                .flatMap(feature -> feature.arity() == 1
                        ? Stream.of(feature.feature().columns())
                        : feature.feature().specifiers().stream().map(Member::columns))
                .limit(MOST_MEMBERS)
                .map(columns -> columns.stream()
                        .map(layout::place)
                        .filter(Objects::nonNull)
                        .mapToInt(places::indexOf)
                        .toArray())
                .filter(set -> set.length > 1)
                .toList();
        double observed = scatter(sets, places);
        Random random = new Random(model.study().seed());
        int asClose = 1;
        for (int shuffle = 0; shuffle < SHUFFLES; shuffle++) {
            Collections.shuffle(places, random);
            asClose += scatter(sets, places) <= observed + 1e-9 ? 1 : 0;
        }
        double p = asClose / (SHUFFLES + 1.0);
        return p < 1 / Math.E ? -Math.log(-Math.E * p * Math.log(p)) : 0;
    }

    /** The squared distances of the places from the middle of their set. */
    private static double scatter(List<int[]> sets, List<InputColumn.Place> places) {
        double scatter = 0;
        for (int[] set : sets) {
            double x = 0;
            double y = 0;
            for (int at : set) {
                InputColumn.Place place = places.get(at);
                x += place.x();
                y += place.y();
                scatter += (double) place.x() * place.x() + (double) place.y() * place.y();
            }
            scatter -= (x * x + y * y) / set.length;
        }
        return scatter;
    }
}
