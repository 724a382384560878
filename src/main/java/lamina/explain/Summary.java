package lamina.explain;

import java.util.List;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Model;
import lamina.model.wording.NamedParts;
import lamina.model.wording.Wording;
import org.apache.commons.lang3.StringUtils;

/** What {@code learn} prints: the model on one screen. */
public final class Summary {
    private static final int FEATURE_LINES = 20;
    private static final int MEMBER_LINES = 4;
    private static final String INDENT = "    ";

    private Summary() {}

    /** The summary, which ends in a line break. */
    public static String of(Model model) {
        Wording wording = Wording.in(model);
        List<Effect> effects = CorrectionGroup.features(model);
        TerminalText features = new TerminalText();
        int shown = 0;
        for (; shown < effects.size(); shown++) {
            TerminalText next =
                    feature(model, wording, effects.get(shown), shown == 0 ? MEMBER_LINES : MEMBER_LINES / 2);
            if (shown > 0 && features.size() + next.size() > FEATURE_LINES) {
                break;
            }
            features.add(next);
        }
        if (shown < effects.size()) {
            List<Effect> rest = effects.subList(shown, effects.size());
            features.list(
                    rest.size() + " more, with "
                            + RoundedNumbers.percent(
                                    rest.stream().mapToDouble(Effect::share).sum())
                            + " of the gain (see lamina show): ",
                    rest.stream().map(effect -> brief(wording, effect)).toList(),
                    ";",
                    2);
        }
        TerminalText lines = new TerminalText().fold("", ModelWords.task(model)).fold("", ModelWords.features(model));
        if (shown > 0 && !new EffectWords(model, wording, effects.get(0)).settles()) {
            lines.fold("", EffectWords.scale(model.target()));
        }
        if (shown > 0) {
            lines.add("").add(features);
        }
        return lines.add(ModelWords.outcomes(model))
                .add("")
                .fold("", ModelWords.estimate(model))
                .toString();
    }

    private static String brief(Wording wording, Effect effect) {
        return StringUtils.abbreviate(wording.feature(effect.feature()), 45);
    }

    private static TerminalText feature(Model model, Wording wording, Effect effect, int room) {
        Feature feature = effect.feature();
        TerminalText lines = ModelWords.heading(model, wording, effect);
        List<String> parts = NamedParts.of(model, wording, feature).stream()
                .map(NamedParts.Part::toString)
                .toList();
        if (!parts.isEmpty()) {
            lines.list(INDENT + "where ", parts, ";", 2 * room);
        }
        lines.list(INDENT, new EffectWords(model, wording, effect).gist(), ";", room + 4);
        MotifWeights.brief(feature).forEach(words -> lines.fold(INDENT, words));
        String production = ModelWords.production(wording, effect);
        List<String> members =
                feature.specifiers().stream().map(wording::member).toList();
        TerminalText listed = new TerminalText().list(INDENT + "members: ", members, ",", room + 1);
        if (!production.isEmpty()) {
            lines.fold(INDENT + "group: ", INDENT + "  ", production);
        }
        boolean said = wording.feature(feature).contains(String.join(", ", members) + "}")
                || wording.feature(feature).startsWith("how many of these hold");
        if (members.size() > 1 && !said && (production.isEmpty() || listed.size() <= room / 2)) {
            lines.add(listed);
        }
        return lines.add(INDENT + ModelWords.origin(effect));
    }
}
