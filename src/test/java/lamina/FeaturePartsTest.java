package lamina;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import lamina.explain.Samples;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Region;
import lamina.table.NumberColumn;
import lamina.table.Table;
import org.junit.jupiter.api.Test;

/** When two searches count as having found the same feature. */
class FeaturePartsTest {
    private static final List<String> CLASSES = List.of("no", "yes");
    private static final Table ROWS = new Table(
            List.of(
                    new NumberColumn(
                            "a", IntStream.range(0, 100).mapToDouble(row -> row).toArray()),
                    new NumberColumn(
                            "copy",
                            IntStream.range(0, 100).mapToDouble(row -> row).toArray())),
            100);

    private static FeatureParts above(String column, double threshold, double utility, String... classes) {
        Feature feature = new Feature(
                List.of(Region.of(new Condition.Between(0, threshold, null, false))),
                List.of(Member.of(Samples.column(column))));
        return new FeatureParts(
                Samples.model(
                        Samples.target(classes),
                        List.of(Samples.number("a"), Samples.number("copy")),
                        List.of(Samples.effect(1, feature, at -> Samples.utility(utility)))),
                ROWS,
                CLASSES);
    }

    @Test
    void itIsTheSameColumnsMovingTheSameRowsTheSameWay() {
        FeatureParts own = above("a", 50, 1, "no", "yes");
        assertThat(own.foundIn(0, above("a", 55, 3, "no", "yes"))).isTrue();
        assertThat(own.foundIn(0, above("a", 50, -1, "yes", "no"))).isTrue();
        assertThat(own.foundIn(0, above("a", 50, -1, "no", "yes"))).isFalse();
        assertThat(own.foundIn(0, above("a", 90, 1, "no", "yes"))).isFalse();
        assertThat(own.foundIn(0, above("copy", 50, 1, "no", "yes"))).isFalse();
    }
}
