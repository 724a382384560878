package lamina.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import lamina.workbench.folder.Recipe;
import org.junit.jupiter.api.Test;

class RecipeTest {
    private final Recipe recipe =
            new Recipe(List.of("data\\loans.csv"), Map.of("--ignore", List.of("it's \"a\" & b", "my rules\\")));

    @Test
    void theCommandIsQuotedForEitherShell() {
        assertThat(recipe.command(false))
                .isEqualTo("lamina learn 'data\\loans.csv' --ignore 'it'\\''s \"a\" & b' --ignore 'my rules\\'");
        assertThat(recipe.command(true))
                .isEqualTo("lamina learn data\\loans.csv --ignore \"it's \"\"a\"\" & b\" --ignore \"my rules\\\\\"");
    }
}
