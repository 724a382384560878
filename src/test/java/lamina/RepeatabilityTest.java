package lamina;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import lamina.model.Effect;
import lamina.model.Model;
import lamina.model.file.ModelFile;
import lamina.table.Column;
import lamina.table.Examples;
import lamina.table.TextColumn;
import org.junit.jupiter.api.Test;

class RepeatabilityTest {
    private static final Examples BOARDS = Made.letters(
            500,
            16,
            "abc",
            1,
            (row, random) -> Made.draw(2 * Made.corners(row, 4) + (row.charAt(5) == 'c' ? 1 : -1), random)
                    ? "win"
                    : random.nextInt(3) > 0 ? "loss" : "draw");

    @Test
    void threadsDoNotChangeAByte() {
        Model alone = Lamina.learn(BOARDS, new LearnOptions().layout("grid:4x4").threads(1));
        assertThat(alone.effects()).isNotEmpty();
        assertThat(ModelFile.text(Lamina.learn(
                        BOARDS, new LearnOptions().layout("grid:4x4").threads(3))))
                .isEqualTo(ModelFile.text(alone));
    }

    @Test
    void renamingChangesOnlyNames() {
        Examples renamed = Examples.of(
                BOARDS.inputs().columns().stream()
                        .map(RepeatabilityTest::renamed)
                        .toList(),
                renamed(BOARDS.target()));
        Model model = Lamina.learn(BOARDS, new LearnOptions().estimate(false));
        Model other = Lamina.learn(renamed, new LearnOptions().estimate(false));
        assertThat(other.effects().stream().map(Effect::utilities).toList())
                .isNotEmpty()
                .isEqualTo(model.effects().stream().map(Effect::utilities).toList());
        assertThat(Lamina.transform(other, renamed.inputs())).isEqualTo(Lamina.transform(model, BOARDS.inputs()));
    }

    /** The new names sort in the opposite order. */
    private static Column renamed(Column column) {
        UnaryOperator<String> mirror =
                name -> name.chars().mapToObj(letter -> "k" + (999 - letter)).collect(Collectors.joining());
        TextColumn text = (TextColumn) column;
        return new TextColumn(
                mirror.apply(text.name()), text.values().stream().map(mirror).toList(), text.codes());
    }
}
