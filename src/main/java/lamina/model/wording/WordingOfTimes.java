package lamina.model.wording;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import lamina.model.AxisBins;
import lamina.model.Feature;
import lamina.model.InputColumn;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.Op;
import lamina.model.Term;
import org.apache.commons.lang3.StringUtils;

/**
 * Which terms are times, and how their values read.
 *
 * @param fractions whether the model parts times within one second, which shows that the data have such times
 */
record WordingOfTimes(Set<String> dates, boolean fractions) {
    static final WordingOfTimes NONE = new WordingOfTimes(Set.of(), false);
    static final List<String> WEEKDAYS = names(DayOfWeek.values());
    static final List<String> MONTHS = names(Month.values());

    private static final double MILLIS_PER_DAY = 86_400_000;
    private static final double LAST_DAY = 2_900_000;

    static WordingOfTimes of(Model model) {
        WordingOfTimes whole = new WordingOfTimes(
                model.inputs().stream()
                        .filter(input -> input.type() == InputColumn.Type.DATE)
                        .map(InputColumn::name)
                        .collect(Collectors.toSet()),
                false);
        return new WordingOfTimes(
                whole.dates, model.effects().stream().anyMatch(effect -> whole.confuses(effect.feature())));
    }

    /** Whether two thresholds of a feature would read alike. */
    private boolean confuses(Feature feature) {
        Member member = feature.members().get(0);
        for (int axis = 0; axis < member.axes().size(); axis++) {
            if (isTime(member.axes().get(axis))) {
                double[] cuts = new AxisBins(feature.regions(), axis).cuts();
                if (Arrays.stream(cuts).mapToObj(this::threshold).distinct().count() < cuts.length) {
                    return true;
                }
            }
        }
        return false;
    }

    private static List<String> names(Enum<?>[] values) {
        return Arrays.stream(values)
                .map(value -> StringUtils.capitalize(value.name().toLowerCase(Locale.ROOT)))
                .toList();
    }

    boolean isTime(Term term) {
        if (term instanceof Term.Input input) {
            return dates.contains(input.column());
        }
        return (term instanceof Term.Named
                        || (term instanceof Term.Apply apply && (apply.op() == Op.MIN || apply.op() == Op.MAX)))
                && term.parts().stream().allMatch(this::isTime);
    }

    /** Whether a term is the difference of two times. */
    boolean isDuration(Term term) {
        return term instanceof Term.Apply apply
                && apply.op() == Op.SUBTRACT
                && apply.args().stream().allMatch(this::isTime);
    }

    /** A threshold, as the last whole second up to it, which parts whole seconds in the same way. */
    String threshold(double days) {
        return time(days, fractions ? ChronoUnit.MILLIS : ChronoUnit.SECONDS);
    }

    /** A length of time, to three digits, in the unit that suits it. */
    static String span(double days) {
        double size = Math.abs(days);
        double perDay = size >= 2 ? 1 : size >= 0.1 ? 24 : 24 * 60;
        String amount = Wording.number(
                BigDecimal.valueOf(days * perDay).round(new MathContext(3)).doubleValue());
        return amount + (perDay == 1 ? " day" : perDay == 24 ? " hour" : " minute") + (amount.equals("1") ? "" : "s");
    }

    /** A time that occurs in the data. */
    static String value(double days) {
        return time(days, ChronoUnit.MILLIS);
    }

    private static String time(double days, ChronoUnit unit) {
        if (Math.abs(days) > LAST_DAY) {
            return "day " + Wording.number(days);
        }
        LocalDateTime time = LocalDate.EPOCH
                .atStartOfDay()
                .plus(Math.round(days * MILLIS_PER_DAY), ChronoUnit.MILLIS)
                .truncatedTo(unit);
        return time.toLocalTime().equals(LocalTime.MIDNIGHT)
                ? time.toLocalDate().toString()
                : time.toString().replace('T', ' ');
    }
}
