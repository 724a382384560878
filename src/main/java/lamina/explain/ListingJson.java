package lamina.explain;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.Utility;
import lamina.model.file.JsonLayout;
import lamina.model.provenance.Estimate;
import lamina.model.provenance.HeldOut;
import lamina.model.provenance.Judgement;
import lamina.model.provenance.Origin;
import lamina.model.provenance.RulePlace;
import lamina.model.provenance.RuleRecord;
import lamina.model.provenance.SizeScore;
import lamina.model.wording.NamedParts;
import lamina.model.wording.Wording;

/** What {@code show --json} prints. No number in it is rounded. */
public final class ListingJson {
    private static final int FORMAT = 1;

    private ListingJson() {}

    public static String of(Model model) {
        Wording wording = Wording.in(model);
        ObjectNode root = root().put("target", model.target().name()).put("parameters", model.parameters());
        model.target().classes().forEach(root.putArray("classes")::add);
        ModelWords.outputs(model.target()).forEach(root.putArray("outputs")::add);
        model.base().values().forEach(root.putArray("base")::add);
        root.put("link", model.target().link().name().toLowerCase(Locale.ROOT));
        Estimate estimate = model.provenance().estimate();
        if (estimate != null) {
            ObjectNode node = root.putObject("estimate")
                    .put("score", estimate.score())
                    .put("error", estimate.error())
                    .put("baseline", estimate.baseline())
                    .put("method", estimate.method());
            ArrayNode sizes = node.putArray("sizes");
            Objects.requireNonNullElse(estimate.sizes(), List.<SizeScore>of()).forEach(size -> sizes.addObject()
                    .put("features", size.features())
                    .put("measure", size.measure())
                    .put("score", size.score())
                    .put("error", size.error()));
            model.provenance().heldOut().ifPresent(held -> heldOut(held, node));
        }
        ArrayNode features = root.putArray("features");
        model.effects().forEach(effect -> feature(model, wording, effect, features.addObject()));
        ArrayNode knowledge = root.putArray("knowledge");
        model.provenance().rules().knowledge().forEach(judgement -> judgement(judgement, knowledge.addObject()));
        ArrayNode outcomes = root.putArray("expertRules");
        for (RuleRecord.Outcome outcome : model.provenance().rules().outcomes()) {
            ObjectNode node = rule(outcome.rule(), outcomes.addObject()).put("firings", outcome.firings());
            outcome.findings().forEach(node.putArray("findings")::add);
        }
        return JsonLayout.of(root);
    }

    private static void judgement(Judgement judgement, ObjectNode node) {
        node.put("subject", judgement.subject()).put("kind", judgement.kind());
        rule(judgement.rule(), node.putObject("rule"));
        node.put("verdict", judgement.verdict())
                .put("evidence", judgement.evidence())
                .put("worth", judgement.worth())
                .put("alone", judgement.alone())
                .put("against", judgement.against());
        judgement.features().forEach(node.putArray("features")::add);
    }

    private static void heldOut(HeldOut held, ObjectNode node) {
        node.put("searches", held.searches()).put("scoreWithoutCorrections", held.withoutCorrections());
        HeldOut.Separation classes = held.classes();
        if (classes != null) {
            ObjectNode recall = node.put("auc", classes.auc())
                    .put("aucError", classes.error())
                    .put("aucWithoutCorrections", classes.aucWithoutCorrections())
                    .putObject("recall");
            classes.recalls().forEach(each -> recall.put(each.label(), each.share()));
        }
    }

    private static void utility(Utility utility, ObjectNode entry) {
        utility.values().forEach(entry.putArray("utilities")::add);
        Optional.ofNullable(utility.errors()).ifPresent(errors -> errors.forEach(entry.putArray("errors")::add));
        entry.put("rows", utility.rows());
    }

    static ObjectNode root() {
        return JsonNodeFactory.instance.objectNode().put("format", FORMAT);
    }

    static ObjectNode rule(RulePlace rule, ObjectNode node) {
        return node.put("name", rule.name()).put("file", rule.file()).put("line", rule.line());
    }

    private static void feature(Model model, Wording wording, Effect effect, ObjectNode node) {
        Feature feature = effect.feature();
        Origin origin = effect.origin();
        node.put("name", effect.name())
                .put("level", origin.level().label())
                .put("definition", wording.feature(feature));
        ArrayNode members = node.putArray("members");
        ArrayNode words = node.putArray("membersInWords");
        ArrayNode signs = node.putArray("signs");
        for (Member member : feature.specifiers()) {
            ArrayNode columns = members.addArray();
            member.axes().forEach(axis -> axis.columns().forEach(columns::add));
            words.add(wording.member(member));
            signs.add(member.sign());
        }
        feature.columns().forEach(node.putArray("columns")::add);
        rule(origin.rule(), node.putObject("rule"));
        node.put("method", origin.method())
                .put("layer", feature.layer())
                .put("assurance", origin.assurance())
                .put("share", effect.share())
                .put("tentative", effect.tentative())
                .putNull("stability")
                .putNull("heldOutShare");
        model.provenance().heldOut().ifPresent(held -> held.standing(effect.name())
                .ifPresent(standing ->
                        node.put("stability", held.stability(standing)).put("heldOutShare", standing.share())));
        effect.average().forEach(node.putArray("average")::add);
        origin.operators().forEach(node.putArray("operators")::add);
        ArrayNode parts = node.putArray("parts");
        NamedParts.of(model, wording, feature)
                .forEach(part -> parts.addObject().put("name", part.name()).put("definition", part.definition()));
        ArrayNode regions = node.putArray("regions");
        for (int region = 0; region < feature.regions().size() - (feature.curve() == null ? 0 : 1); region++) {
            Utility utility = effect.utilities().get(region);
            ObjectNode entry = regions.addObject().put("definition", wording.region(feature, region));
            utility(utility, entry);
        }
        CurveWords.of(model, wording, effect).ifPresent(curve -> curve(curve, node.putObject("curve")));
    }

    private static void curve(CurveWords words, ObjectNode node) {
        Feature feature = words.effect().feature();
        int first = feature.regions().size() - 1;
        node.put("axis", words.wording().term(feature.members().get(0).axes().get(0)))
                .put("region", words.wording().region(feature, first))
                .put("runsBelow", words.curve().runsBelow())
                .put("runsAbove", words.curve().runsAbove());
        words.equation().ifPresent(equation -> node.put("equation", equation));
        ArrayNode knots = node.putArray("knots");
        for (int knot = 0; knot < words.curve().knots().size(); knot++) {
            Utility utility = words.effect().utilities().get(first + knot);
            ObjectNode entry = knots.addObject()
                    .put("at", words.curve().knots().get(knot))
                    .put("definition", words.wording().cell(feature, first + knot));
            utility(utility, entry);
        }
    }
}
